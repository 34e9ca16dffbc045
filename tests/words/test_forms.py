import pytest

from meld_lab.words.forms import base_form, playable_forms
from meld_lab.words.table import word_table

SAME = """goose=geese flavour=flavor=flavours=flavoured leaf=leaves run=runs=running=ran child=children
big=bigger=biggest
call=called close=closed=closing go=goes=went=gone grey=gray=greys centre=centers travelling=traveled theatre=theater
tyre=tires mum=moms doughnut=donuts realise=realizing civilisation=civilizations cactus=cacti glass=glasses
axolotl=axolotls café=cafés x-ray=x-rays dog=dog's cookie=cookies sky=skies pyjamas=pajamas"""
APART = """rain/rainy new/news corn/corner sofa/couch teach/teacher happy/happiness quick/quickly even/evening
four/for flour/floor pant/pants short/shorts numb/number fee/feed wed/wedding inn/inning wick/wicked café/cafe
hop/hope hoping/hopping care/careful cal/called game/gamer ton/tonne barbell/barbel lorry/truck tyre/tired"""


@pytest.mark.parametrize("words", SAME.split())
def test_inflections_and_regional_spellings_are_one_word(words):
    assert len({base_form(word) for word in words.split("=")}) == 1


@pytest.mark.parametrize("words", APART.split())
def test_synonyms_word_families_and_look_alikes_are_not(words):
    first, second = words.split("/")
    assert base_form(first) != base_form(second)


def test_a_base_form_is_its_own_base_form():
    bases = {base_form(word) for word in word_table().words[:5000]}
    assert {base_form(base) for base in bases} == bases
    assert [base_form(word) for word in ("東京", "straße", "zzqs")] == ["東京", "straße", "zzqs"]


def test_playable_forms():
    assert set(playable_forms("flavours")) >= {"flavor", "flavour"}
