"""An action with its rows looked up, and the roll that it makes."""

from functools import cached_property

from mushbot.engine.combat import typed_attacks
from mushbot.engine.effects.query import Occasion, damage_type
from mushbot.engine.rules.phrases import ATTACK, CLOSE, DAMAGE, MANEUVER, RANGED
from mushbot.engine.sheets import sheet
from mushbot.engine.terms import Term, total
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.actions import ActionView
from mushbot.rulesets.nocturne import modifiers, teamwork, weapons
from mushbot.rulesets.nocturne.dice import Check
from mushbot.rulesets.nocturne.outfit import BULLETS
from mushbot.rulesets.nocturne.rows import MOVES, STYLES, Move, Style, Weapon
from mushbot.rulesets.nocturne.sheet import template

CALLED_PARTS = {"arm": "arm-disabled", "leg": "leg-disabled", "head": "head-injured"}


class Attack(ActionView):
    """Any action, though most are attacks."""

    @cached_property
    def move(self) -> Move:
        return self.scene.rules.rows(MOVES)[self.action.maneuver]

    @cached_property
    def style(self) -> Style:
        """Only for an attack."""
        return self.scene.rules.rows(STYLES)[self.move.style]

    @property
    def weapon(self) -> Weapon | None:
        return weapons.wielded(self.scene, self.action.actor, self.action.weapon)

    @property
    def called_parts(self) -> list[str]:
        return [part for part in CALLED_PARTS if part in self.action.options]

    @cached_property
    def blow(self) -> Occasion:
        """What an attack's damage is to effects. Its harm begins with its type, if it has one."""
        rules, move, weapon = self.scene.rules, self.move, self.weapon
        using = (move.name, *move.traits, *(("claw",) if move.style == "claw" else ()))
        range = CLOSE if self.style.close else RANGED
        occasion = Occasion(DAMAGE, using, weapon.name if weapon else "", range=range)
        causes = (BULLETS,) if weapon and weapon.bullets else ()
        kind = typed_attacks.kind(self.action) or self.action.options.get("damage")
        if not kind and (usual := self.usual_kind):
            blow = copy_with(occasion, harm=(usual, *causes))
            kind = damage_type(rules, self.attacker, blow, usual)
        return copy_with(occasion, harm=(kind, *causes)) if kind else occasion

    @property
    def usual_kind(self) -> str:
        if weapon := self.weapon:
            return weapon.kind
        is_bite = self.move.name == "bite"
        return template(self.scene.rules, self.attacker).bite if is_bite else self.move.kind

    def check(self, kind: str, purpose: str) -> Check:
        scene, who, move, weapon = self.scene, self.action.actor, self.move, self.weapon
        occasion = Occasion(MANEUVER, (move.name,))
        if move.style:
            target = self.target if len(self.action.targets) == 1 else None
            occasion = copy_with(
                self.blow, roll=ATTACK, target=target, supposed=self._circumstances
            )
        terms = (
            *typed_attacks.pool(scene, who, self.action, *move.traits),
            *modifiers.brought(scene, who, move.traits, occasion),
            Term(move.modifier, spoken(move.name)),
            *(
                [modifiers.of_weapon(scene, who, weapon, weapon.attack)]
                if move.style and weapon
                else ()
            ),
            *modifiers.typed(scene, who, self.action),
        )
        if move.style and self.attacker.has("prone"):
            terms += (Term(-(max(0, total(terms)) // 2), "prone"),)
        return Check(who, kind, purpose, terms)

    @property
    def _circumstances(self) -> tuple[str, ...]:
        """The conditions that the attacker counts as having."""
        scene, action, is_close = self.scene, self.action, self.style.close
        found = teamwork.bonus(scene, action.actor, action.target, "attack") if is_close else ()
        mastery = sheet.detail(scene.rules, self.attacker, "mastery")
        is_master = mastery in ("both", "melee" if is_close else "ranged")
        return (*found, "called-attack") if self.called_parts and not is_master else found
