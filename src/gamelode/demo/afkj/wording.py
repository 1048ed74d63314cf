"""The made-up game's words. A phrase is Chinese, English, French, Japanese and Thai, between bars.

`@` stands for the name of whoever has the skill.
"""

from gamelode.demo.afkj.game import Game

CODES = ("zh", "en", "fr", "jp", "th")

HEROES = (
    "玛丽歌德|Marigold|Marigold|マリーゴールド|แมริโกลด์",
    "布兰博|Bramble|Bramble|ブランブル|แบรมเบิล",
    "奎尔|Quill|Quill|クイル|ควิลล์",
    "苔丝与小丁|Tess & Tink|Tess & Tink|テス＆ティンク|เทสกับทิงก์",
    "奥斯里克|Osric|Osric|オズリック|ออสริก",
    "朱妮珀|Juniper|Juniper|ジュニパー|จูนิเปอร์",
    "烬夫人|Lady Ember|Dame Braise|レディ・エンバー|เลดี้เอมเบอร์",
    "莫罗|Morrow|Morrow|モロウ|มอร์โรว์",
)
NEWCOMER = "芮恩|Wren|Wren|レン|เรน"
UNRELEASED = "索蕾尔|Sorrel|Sorrel|ソレル|ซอร์เรล"
NAME_HEADS = (
    "阿|Al|Al|アル|อัล",
    "贝|Bel|Bel|ベル|เบล",
    "科|Cor|Cor|コル|คอร์",
    "达|Da|Da|ダ|ดา",
    "芬|Fen|Fen|フェン|เฟน",
    "加|Gal|Gal|ガル|กัล",
    "伊|Is|Is|イス|อิส",
    "凯|Kel|Kel|ケル|เคล",
    "洛|Lo|Lo|ロ|โล",
    "尼|Ni|Ni|ニ|นิ",
    "佩|Per|Per|ペル|เพอร์",
)
NAME_TAILS = (
    "多|do|do|ド|โด",
    "玛|ma|ma|マ|มา",
    "林|rin|rin|リン|ริน",
    "塔|ta|ta|タ|ทา",
    "文|ven|ven|ヴェン|เวน",
    "米|mi|mi|ミ|มี",
    "娜|na|na|ナ|นา",
    "索|so|so|ソ|โซ",
    "卡|ka|ka|カ|คา",
    "贝克|bek|bek|ベク|เบค",
    "利|li|li|リ|ลี",
)
TITLES = (
    "掌灯人|The Lamplighter|Âme des lanternes|灯火の守り手|ผู้จุดตะเกียง",
    "树篱骑士|The Hedge Knight|Lame des haies|垣根の騎士|อัศวินพุ่มไม้",
    "追风者|The Storm Chaser|Chasse-tempête|嵐を追う者|ผู้ไล่ล่าพายุ",
)

SKILL_NAMES = (
    "晨光乍现|First Light|Première lueur|暁の光|แสงแรก",
    "荆棘之舞|Thorn Dance|Danse des épines|茨の舞|ระบำหนาม",
    "墨色暴雨|Ink Storm|Orage d'encre|墨の嵐|พายุหมึก",
    "纸灯笼|Paper Lantern|Lampion|紙灯籠|โคมกระดาษ",
    "涨潮|Rising Tide|Marée montante|満ち潮|น้ำขึ้น",
    "流星|Falling Star|Étoile filante|流れ星|ดาวตก",
    "静水|Still Water|Eau dormante|止水|น้ำนิ่ง",
)
SKILLS = (
    "@对敌人造成<ATK>{PlusRatio%}的伤害，并使其[dazzle]目眩[/]{SArg1}秒。"
    "|@ strikes an enemy for <ATK>{PlusRatio%} damage and [dazzle]dazzles[/] it for {SArg1}s."
    "|@ inflige <ATK>{PlusRatio%} de dégâts à un ennemi et l'[dazzle]éblouit[/] pendant {SArg1} s."
    "|@は敵に<ATK>{PlusRatio%}のダメージを与え、{SArg1}秒間[dazzle]幻惑[/]する。"
    "|@โจมตีศัตรูสร้างความเสียหาย<ATK>{PlusRatio%}และทำให้[dazzle]ตาพร่า[/]นาน {SArg1} วินาที",
    "@为[weary]最疲惫的[/]友军提供<HP>{PlusRatio%}的护盾，持续{SArg1}秒。"
    "|@ gives the [weary]weariest[/] ally a shield of <HP>{PlusRatio%} for {SArg1}s."
    "|@ offre à l'allié le plus [weary]las[/] un bouclier de <HP>{PlusRatio%} pendant {SArg1} s."
    "|@は[weary]最も疲れた[/]味方に<HP>{PlusRatio%}のシールドを{SArg1}秒間与える。"
    "|@มอบโล่<HP>{PlusRatio%}ให้พันธมิตรที่[weary]อ่อนล้าที่สุด[/]นาน {SArg1} วินาที",
    "@横扫[row]整排[/]敌人，造成<ATK>{PlusRatio%}的伤害。\n每命中一名敌人，急速提升{SArg1}。"
    "|@ sweeps a [row]whole row[/] for <ATK>{PlusRatio%} damage.\nEach enemy hit grants {SArg1} Haste."
    "|@ balaie [row]un rang[/] pour <ATK>{PlusRatio%} de dégâts.\nChaque coup donne {SArg1} de Hâte."
    "|@は[row]一列[/]をなぎ払い、<ATK>{PlusRatio%}のダメージ。\n命中ごとに速さ+{SArg1}。"
    "|@กวาดศัตรู[row]ทั้งแถว[/]สร้างความเสียหาย<ATK>{PlusRatio%}\nได้ความเร็ว {SArg1} ต่อศัตรูที่โดน",
)
REWORDED = (
    "@对附近所有敌人造成<ATK>{PlusRatio%}的伤害，并使其[dazzle]目眩[/]{SArg1}秒。"
    "|@ strikes all nearby enemies for <ATK>{PlusRatio%} damage and [dazzle]dazzles[/] them for {SArg1}s."
    "|@ inflige <ATK>{PlusRatio%} de dégâts aux ennemis proches et les [dazzle]éblouit[/] pendant {SArg1} s."
    "|@は周囲の敵全員に<ATK>{PlusRatio%}のダメージを与え、{SArg1}秒間[dazzle]幻惑[/]する。"
    "|@โจมตีศัตรูรอบตัวทั้งหมดสร้างความเสียหาย<ATK>{PlusRatio%}และทำให้[dazzle]ตาพร่า[/]นาน {SArg1} วินาที"
)
UPGRADE = (
    "@的效果提升至{PlusRatio%}。|Raises the effect to {PlusRatio%}.|L'effet passe à {PlusRatio%}."
    "|効果が{PlusRatio%}に上昇する。|เพิ่มผลเป็น {PlusRatio%}"
)
BLESSING = (
    "@：每{SArg1}秒为[weary]最疲惫的[/]友军恢复{PlusRatio%}生命。"
    "|Every {SArg1}s, the [weary]weariest[/] ally recovers {PlusRatio%} HP."
    "|Toutes les {SArg1} s, l'allié le plus [weary]las[/] récupère {PlusRatio%} de PV."
    "|{SArg1}秒ごとに[weary]最も疲れた[/]味方のHPを{PlusRatio%}回復する。"
    "|ทุก {SArg1} วินาที พันธมิตรที่[weary]อ่อนล้าที่สุด[/]ฟื้นฟู HP {PlusRatio%}"
)
KEYWORDS = {
    "dazzle": "目眩的单位攻击会落空。|A dazzled unit misses its attacks.|Une unité éblouie rate ses attaques."
    "|幻惑された者の攻撃は外れる。|ยูนิตที่ตาพร่าจะโจมตีพลาด",
    "weary": "能量最少的单位。|The unit with the least energy.|L'unité qui a le moins d'énergie."
    "|エネルギーが最も少ない者。|ยูนิตที่มีพลังงานน้อยที่สุด",
}

TERMS = (
    "终极技能|Ultimate|Ultime|必殺技|อัลติเมต",
    "英雄专武|Signature Gear|Équipement fétiche|専用の武具|อาวุธประจำตัว",
    "冷却时间：${1}\n初始冷却时间：${2}|Every ${1}\nFirst after ${2}|Toutes les ${1}\nD'abord après ${2}"
    "|間隔：${1}\n初回：${2}|ทุก ${1}\nครั้งแรกหลัง ${2}",
    "技能范围：${1}|Reach: ${1}|Portée : ${1}|射程：${1}|ระยะ: ${1}",
    "全场|Whole field|Tout le terrain|全域|ทั้งสนาม",
    "初始能量：${1}|Starting energy: ${1}|Énergie de départ : ${1}|開始エネルギー：${1}|พลังงานตั้งต้น: ${1}",
    "精炼${1}级：竞技模式下，提升${2}|Refinement ${1}: in duels, gain ${2}|Affinage ${1} : en duel, ${2}"
    "|精錬${1}：対戦で${2}上昇|ขัดเกลา ${1}: ในการดวล เพิ่ม ${2}",
)
_HASTE = "轻快|Haste|Hâte|速さ|ความเร็ว"
STATS = {"PVPCRIT": "幸运|Luck|Chance|幸運|โชค", "PVPHAST": _HASTE, "HAST": _HASTE}
FACTIONS = {
    1: "灯民|Lampfolk|Lampistes|灯の民|ชาวตะเกียง",
    2: "沙行者|Dunewalkers|Marche-dunes|砂の民|ชาวเนินทราย",
    3: "苔族|Mosskin|Moussus|苔の民|ชาวมอส",
    4: "夜巡者|Nightwatch|Veilleurs|夜回り|ยามราตรี",
}
QUALITIES = {
    4: "铜|Copper|Cuivre|銅|ทองแดง",
    6: "银|Silver|Argent|銀|เงิน",
    8: "金|Gold|Or|金|ทอง",
    10: "星辉|Starlit|Étoilé|星明かり|แสงดาว",
}
CHARMS = {"ep2hearth": "炉火|Hearth|Foyer|炉火|เตาผิง", "ep2dew": "晨露|Dew|Rosée|朝露|น้ำค้าง"}
ARTIFACTS = {
    1: "烛光|Candlelight Spell|Sort de chandelle|灯火の魔法|มนตร์แสงเทียน",
    2: "橡实|Acorn Spell|Sort du gland|どんぐりの魔法|มนตร์ลูกโอ๊ก",
    1001: "初雪|First Snow Spell|Sort de neige|初雪の魔法|มนตร์หิมะแรก",
    2001: "蜜月花|Honeybloom Spell|Sort de miel|蜜花の魔法|มนตร์ดอกน้ำผึ้ง",
    2002: "风筝|Kite Spell|Sort du cerf-volant|凧の魔法|มนตร์ว่าว",
}
"""By id. The thousands are the season."""
PHANTIMALS = (
    "月兔|Moon Hare|Lièvre de lune|月ウサギ|กระต่ายจันทรา",
    "火绒熊|Ember Cub|Ourson de braise|残り火のコグマ|ลูกหมีถ่านไฟ",
)
SKIN = "节日盛装|Festival Finery|Habits de fête|祭りの晴れ着|ชุดงานเทศกาล"
SKIN_TEXT = (
    "@的节日盛装。|@, dressed for the lantern fair.|@, en habits de fête.|祭りの装いの@。|@ในชุดงานเทศกาล"
)
EPIC = "史诗|Epic|Épique|エピック|มหากาพย์"
WEAPON = "@的旧灯|@'s Old Lantern|Vieille lanterne de @|@の古い灯|ตะเกียงเก่าของ@"
SUMMARY = "@扭转战局。|@ turns the tide.|@ renverse le combat.|@が戦況を変える。|@พลิกสถานการณ์"
BIOGRAPHY = (
    "@守着山谷的最后一盏灯。|@ keeps the last lamp of the valley lit.|@ veille sur la dernière lampe du val."
    "|@は谷の最後の灯を守る。|@ดูแลตะเกียงดวงสุดท้ายของหุบเขา"
)
STORIES = (
    "@生于一个无月之夜。|@ was born on a night with no moon.|@ a vu le jour par une nuit sans lune."
    "|@は月のない夜に生まれた。|@เกิดในคืนไร้จันทร์",
    "@离开了家。\n灯还亮着。|@ left home.\nThe lamp still burns.|@ a pris la route.\nLa lampe brûle encore."
    "|@は家を出た。\n灯はまだ燃えている。|@จากบ้านไป\nตะเกียงยังสว่าง",
)
BOSS = "吞灯巨蛾|Lamp-Eater Moth|Phalène mange-lampes|灯喰いの蛾|ผีเสื้อกินตะเกียง"
BOSS_TEXT = "@追逐每一点光。|@ hunts every light.|@ chasse toute lumière.|@はあらゆる光を追う。|@ไล่ล่าทุกแสง"
CURRENCY = "灯币|Lamp Coin|Sou de lampe|灯コイン|เหรียญตะเกียง"
ITEMS = ("灯油|Lamp Oil|Huile de lampe|灯油|น้ำมันตะเกียง", "蜜糕|Honey Cake|Pain d'épices|蜜菓子|ขนมน้ำผึ้ง")
ITEM = "集市上到处都有@。|@ is sold at every fair.|@ se vend à chaque foire.|@はどの市にもある。|@มีขายทุกตลาด"
SIGIL = "@的印记|@'s Sigil|Sceau de @|@の印|ตราของ@"
FESTIVAL = "灯会|Lantern Fair|Foire aux lanternes|灯籠祭|งานโคมไฟ"
BANNER = "限时招募|Rate Up Recruitment|Recrutement favorisé|ピックアップ|รับสมัครพิเศษ"
RERUN = "复刻招募|Encore Recruitment|Recrutement de rappel|復刻ピックアップ|รับสมัครอีกครั้ง"
FEATURED = "当期英雄|Featured hero|Héros vedette|注目の英雄|ฮีโร่เด่น"
MARKET = "夜市|Night Market|Marché de nuit|夜市|ตลาดกลางคืน"
PASS = "掌灯之路|Lamplighter's Path|Voie des lanternes|灯火の道|เส้นทางตะเกียง"
THEME = "浓雾|Thick Fog|Brume épaisse|濃霧|หมอกหนา"
ARENAS = ("石桥|Stone Bridge|Pont de pierre|石橋|สะพานหิน", "果园|Orchard|Verger|果樹園|สวนผลไม้")
FIRST_PLACE = "第一名|First place|Première place|1位|อันดับหนึ่ง"


def say(game: Game, phrase: str, name: str = "||||") -> str:
    """File a phrase in each of the game's languages, and return the cell that names it."""
    pairs = zip(CODES, phrase.split("|"), name.split("|"), strict=True)
    said = {code: text.replace("@", word) for code, text, word in pairs}
    said["cn"] = said["tw"] = said["zh"]
    return game.say(said["zh"], **{code: said.get(code, said["en"]) for code in game.text})
