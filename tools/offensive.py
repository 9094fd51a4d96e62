"""The words that are never given as clues, whatever table of meanings is in use."""

import codecs
from collections.abc import Iterable

from wordnet import WordNet

# Words that nobody wants said at their table, beside those that WordNet marks. In ROT13.
UNWANTED = """
ahqr ahqvfg ahqvgl anmv arteb arterff avccyr avttn avttre betl betnfz bevragny bofprar cbbs cbea cbeab cbeabtencul
cbeabtencure cbeabtencuvp cebfgvghgr cebfgvghgvba cebzvfphbhf cebzvfphvgl cevpx cflpub chffl chovp cnafl cnrqbcuvyr
crargengvba cravf cravyr creirefvba creireg crqbcuvyr crr cunyyhf cunyyvp cvff cvffrq cvzc cynlobl dhrre encr encvfg
enhapul enpvfg enpvfz enpvny ergneq ergneqngvba ergneqrq erpghz erpgny erqarpx erqfxva fbqbzl fcbbx fcnaxvat fcnfgvp
fcrez fcvafgre fcvp fdhnj fgevccre fgevcgrnfr fhvpvqny fhvpvqr fjvatre fnintr fnqvfg fnqvfz fpebghz fpubbytvey frk
frkhny frkhnyvgl frkhnyyl frkl frqhpgvir frzra fuvg fuvggl fvffl fyhg fynir fynirel fzhg fzhggl gbcyrff genaal
genaffrkhny genafirfgvgr gheq gjng greebevfg greebevfz grfgvf grfgvpyr gvg gvggl iblrhe ihyin intvan intvany
ivetvavgl ivoengbe jbc jnax jnaxre jrapu jrgonpx juber nahf nany nefr nelna nff nffrf nffubyr nffung nobegvba nohfre
obaqntr obare obbgl obbo obyybpxf oebgury ohfgl ohgg ohggbpx ohttre ohyyfuvg onfgneq orfgvnyvgl ovfrkhny ovgpu
ovgpul oybjwbo pbaphovar pbaqbz pbba pbbyvr pbpx pbpxfhpxre pbyberq pbybherq pebgpu penc penccl pevccyr pevccyrq
phag phz puvax pvephzpvfr pyvgbevf qbhpur qhzo qlxr qnexvr qntb qnza qnzzvg qrsbezrq qvpx qvxr qvyqb rarzn rebgvp
rebgvpn rerpgvba rfxvzb rkgerzvfg rwnphyngr rwnphyngvba sbeavpngvba sbercynl sberfxva shpx shpxre shpxvat snaal sneg
snfpvfg snrprf snt snttbg srgvfu srgvfuvfg srpny srprf svatrevat tbabeeurn tbbx tbqqnza tbqqnzarq tevatb tlcfl tnl
trabpvqr travgny travgnyf travgnyvn tvcfl tvtbyb ubaxl ubbxre ubeal ubybpnhfg ubzb ubzbfrkhny ubzbfrkhnyvgl uhffl
uhfgyre unaqvpnccrq unerz uneybg urecrf urezncuebqvgr urgrebfrkhny urngura uvgyre uvyyovyyl vafrzvangvba vagreenpvny
vagrepbhefr vainyvq vaprfg vasvqry vawha vqvbg vzcbgrapr vzorpvyr wnc wrex wrj wrjvfu xvax xvaxl xvxr xxx xyna ybbal
yhangvp ylapu yrfovna yrjq yrpure yvovqb zbatby zbatbybvq zbeba zbgureshpxre zbyrfg zbyrfgngvba zhfyvz zhynggb
znfbpuvfg znffnper znfgheongr znfgheongvba zvfgerff zvqtrg
"""


def offensive(words: Iterable[str], wordnet: WordNet) -> set[str]:
    """The unwanted words with their plurals, and those of `words` that are marked or are forms of such a word."""
    unwanted = set(codecs.decode(UNWANTED, "rot13").split())
    forms = {
        word
        for word in words
        if any(form in unwanted or wordnet.is_offensive(form) for form in [word, *wordnet.bases(word)])
    }
    return {word for word in forms | unwanted | {word + "s" for word in unwanted} if word.isalpha()}
