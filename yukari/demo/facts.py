"""The facts that the example site is made from. Offices are ones that the person has held at some time."""


def _pairs(table: str) -> list[tuple[str, str]]:
    return [(left.strip(), right.strip()) for left, right in (row.split(":") for row in table.split(","))]


PREFECTURES = _pairs("""
    北海道:札幌市, 青森県:青森市, 岩手県:盛岡市, 宮城県:仙台市, 秋田県:秋田市, 山形県:山形市, 福島県:福島市,
    茨城県:水戸市, 栃木県:宇都宮市, 群馬県:前橋市, 埼玉県:さいたま市, 千葉県:千葉市, 東京都:新宿区, 神奈川県:横浜市,
    新潟県:新潟市, 富山県:富山市, 石川県:金沢市, 福井県:福井市, 山梨県:甲府市, 長野県:長野市, 岐阜県:岐阜市,
    静岡県:静岡市, 愛知県:名古屋市, 三重県:津市, 滋賀県:大津市, 京都府:京都市, 大阪府:大阪市, 兵庫県:神戸市,
    奈良県:奈良市, 和歌山県:和歌山市, 鳥取県:鳥取市, 島根県:松江市, 岡山県:岡山市, 広島県:広島市, 山口県:山口市,
    徳島県:徳島市, 香川県:高松市, 愛媛県:松山市, 高知県:高知市, 福岡県:福岡市, 佐賀県:佐賀市, 長崎県:長崎市,
    熊本県:熊本市, 大分県:大分市, 宮崎県:宮崎市, 鹿児島県:鹿児島市, 沖縄県:那覇市""")

STATES = _pairs("""
    Alabama:Montgomery, Alaska:Juneau, Arizona:Phoenix, Arkansas:Little Rock, California:Sacramento, Colorado:Denver,
    Connecticut:Hartford, Delaware:Dover, Florida:Tallahassee, Georgia:Atlanta, Hawaii:Honolulu, Idaho:Boise,
    Illinois:Springfield, Indiana:Indianapolis, Iowa:Des Moines, Kansas:Topeka, Kentucky:Frankfort,
    Louisiana:Baton Rouge, Maine:Augusta, Maryland:Annapolis, Massachusetts:Boston, Michigan:Lansing,
    Minnesota:Saint Paul, Mississippi:Jackson, Missouri:Jefferson City, Montana:Helena, Nebraska:Lincoln,
    Nevada:Carson City, New Hampshire:Concord, New Jersey:Trenton, New Mexico:Santa Fe, New York:Albany,
    North Carolina:Raleigh, North Dakota:Bismarck, Ohio:Columbus, Oklahoma:Oklahoma City, Oregon:Salem,
    Pennsylvania:Harrisburg, Rhode Island:Providence, South Carolina:Columbia, South Dakota:Pierre,
    Tennessee:Nashville, Texas:Austin, Utah:Salt Lake City, Vermont:Montpelier, Virginia:Richmond,
    Washington:Olympia, West Virginia:Charleston, Wisconsin:Madison, Wyoming:Cheyenne""")

JAPANESE_OFFICES = {
    "知事": _pairs("""小池百合子:東京都, 黒岩祐治:神奈川県, 吉村洋文:大阪府, 鈴木直道:北海道, 村井嘉浩:宮城県,
        大村秀章:愛知県, 蒲島郁夫:熊本県, 平井伸治:鳥取県"""),
    "衆議院議員": _pairs("""小泉純一郎:神奈川県, 森喜朗:石川県, 麻生太郎:福岡県, 岸田文雄:広島県, 石破茂:鳥取県,
        野田佳彦:千葉県, 福田康夫:群馬県, 竹下登:島根県"""),
    "市長": _pairs(
        "林文子:横浜市, 門川大作:京都市, 高島宗一郎:福岡市, 秋元克広:札幌市, 久元喜造:神戸市, 郡和子:仙台市"
    ),
    "首相": _pairs(
        "小泉純一郎:日本, 吉田茂:日本, メルケル:ドイツ, サッチャー:イギリス, トルドー:カナダ, モディ:インド"
    ),
    "大統領": _pairs("""オバマ:アメリカ, ケネディ:アメリカ, マクロン:フランス, ルラ:ブラジル, マンデラ:南アフリカ,
        アキノ:フィリピン"""),
}

ENGLISH_OFFICES = {
    "governor": _pairs("""Ronald Reagan:California, Bill Clinton:Arkansas, Ann Richards:Texas, Jeb Bush:Florida,
        Mario Cuomo:New York, Sarah Palin:Alaska"""),
    "senator": _pairs("""John McCain:Arizona, Barack Obama:Illinois, Joe Biden:Delaware, John Glenn:Ohio,
        Bob Dole:Kansas, Bernie Sanders:Vermont"""),
    "mayor": _pairs("""Sadiq Khan:London, Anne Hidalgo:Paris, Rahm Emanuel:Chicago, Thomas Menino:Boston,
        Klaus Wowereit:Berlin, John Tory:Toronto"""),
    "prime minister": _pairs("""Margaret Thatcher:Britain, Justin Trudeau:Canada, Jacinda Ardern:New Zealand,
        Narendra Modi:India, Julia Gillard:Australia, Mark Rutte:the Netherlands"""),
}

# Each state's postal code, the year that it joined the Union, and its largest city where that is not the capital.
STATE_DETAILS = dict(
    _pairs("""
    Alabama:AL 1819 Huntsville, Alaska:AK 1959 Anchorage, Arizona:AZ 1912, Arkansas:AR 1836,
    California:CA 1850 Los Angeles, Colorado:CO 1876, Connecticut:CT 1788 Bridgeport, Delaware:DE 1787 Wilmington,
    Florida:FL 1845 Jacksonville, Georgia:GA 1788, Hawaii:HI 1959, Idaho:ID 1890, Illinois:IL 1818 Chicago,
    Indiana:IN 1816, Iowa:IA 1846, Kansas:KS 1861 Wichita, Kentucky:KY 1792 Louisville, Louisiana:LA 1812 New Orleans,
    Maine:ME 1820 Portland, Maryland:MD 1788 Baltimore, Massachusetts:MA 1788, Michigan:MI 1837 Detroit,
    Minnesota:MN 1858 Minneapolis, Mississippi:MS 1817, Missouri:MO 1821 Kansas City, Montana:MT 1889 Billings,
    Nebraska:NE 1867 Omaha, Nevada:NV 1864 Las Vegas, New Hampshire:NH 1788 Manchester, New Jersey:NJ 1787 Newark,
    New Mexico:NM 1912 Albuquerque, New York:NY 1788 New York City, North Carolina:NC 1789 Charlotte,
    North Dakota:ND 1889 Fargo, Ohio:OH 1803, Oklahoma:OK 1907, Oregon:OR 1859 Portland,
    Pennsylvania:PA 1787 Philadelphia, Rhode Island:RI 1790, South Carolina:SC 1788 Charleston,
    South Dakota:SD 1889 Sioux Falls, Tennessee:TN 1796, Texas:TX 1845 Houston, Utah:UT 1896,
    Vermont:VT 1791 Burlington, Virginia:VA 1788 Virginia Beach, Washington:WA 1889 Seattle, West Virginia:WV 1863,
    Wisconsin:WI 1848 Milwaukee, Wyoming:WY 1890""")
)
