from types import MappingProxyType

import attrs
import cattrs
import pytest
from attrs import evolve

from mushbot import api
from mushbot.engine.state.character import Character, Condition
from mushbot.engine.state.encounter import Fighter
from mushbot.engine.values import copy_with
from mushbot.store import codec


def test_a_copy_forgets_what_was_worked_out_for_the_original_and_is_frozen():
    ann = Character(id="ann", family="classic", name="Ann")
    assert not ann.has("prone")
    fallen = copy_with(ann, conditions=(Condition("prone"),))
    assert fallen.has("prone")
    assert not ann.has("prone")
    assert codec.encode(fallen) == codec.encode(evolve(ann, conditions=(Condition("prone"),)))
    with pytest.raises(AttributeError, match="immutable"):
        fallen.name = "Bob"


def test_a_copy_takes_no_field_that_its_class_lacks():
    with pytest.raises(TypeError, match="no field 'action'"):
        copy_with(Fighter(id="ann", name="Ann", initiative=9, rating=5), action=0)


def test_attrs_and_cattrs_take_a_record_for_one_of_their_own():
    ann = Character(id="ann", family="classic", name="Ann", conditions=(Condition("prone", 2),))
    assert attrs.asdict(ann)["conditions"][0]["amount"] == 2
    assert attrs.fields(Character).npc.default is False
    assert cattrs.structure(cattrs.unstructure(ann), Character) == ann
    assert api.evolve(ann, name="Bob") == copy_with(ann, name="Bob")


def test_a_saved_record_leaves_out_its_defaults_and_what_was_worked_out():
    ann = Character(id="ann", family="classic", name="Ann", wounds={})
    assert not ann.compiled
    assert codec.encode(ann).body == '{"id":"ann","family":"classic","name":"Ann"}'


def test_any_mapping_can_be_saved():
    ann = Character(id="ann", family="classic", name="Ann", pools=MappingProxyType({"rage": 2}))
    assert codec.decode(codec.encode(ann), Character).pools == {"rage": 2}
