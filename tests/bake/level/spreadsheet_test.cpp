// Text levels that a spreadsheet has saved.
#include "maps.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

Draft sheet_game(const std::string& text, const std::string& legend = "", const std::string& file = "a.txt") {
    return Draft()
        .creature("rat", "")
        .file(file, text)
        .game(
            fmt::format("levels = ['{}']\n[legend]\n'#' = 'solid'\n1 = 'solid'\n12 = 'solid'\nr = 'rat'\n9 = 'rat'\n{}",
                        file, legend));
}

TEST(Spreadsheets, GiveTheLevelThatADrawingGives) {
    for (const char* text : {
             "1;1;1\n0;0;9\n1;0;1\n",
             "1,1,1\n,,9\n1,,1\n",
             "1\t1\t12\n\t\t9\n1\t\t1\n",
             "\"1\",\"1\",\"1\"\r\n\"\",\"0\",\"9\"\r\n\"1\",\"-1\",\"1\"\r\n",
             "1.0,1.0,12.0\n,,9.0\n1.0,,1.0",
             "1,0;1,0;1,0\n0,0;0,0;9,0\n1,0;0,0;1,0",
             "1,1,1,,\n0,0,9,,\n1,0,1,,\n,,,,\n",
             "\"1,1,1\"\n\"0,0,9\"\n\"1,0,1\"\n",
             "#,#,#\n.,.,r\n#,.,#",
             "#;#;#\r\r\n;;r\r\r\n#; ;#\r\r\n",
             "#\t#\t#\n\t\tr\n\n#\t\t#\n",
             "\"#\"; \"#\" ;\"#\"\n;;\"r\"\n\"#\";;\"#\"",
             "\xEF\xBB\xBFsep=;\r\n#;#;#\r\n;;r\r\n#;;#\r\n",
             "\"sep=|\"\n#|#|#\n||r\n#||#",
             "\"###\"\n\"..r\"\n\"#.#\"",
         }) {
        EXPECT_EQ(sheet_game(text).errors(), "") << text;
        EXPECT_EQ(collisions_of(sheet_game(text)), "###|...|#.#") << text;
        Stage stage(sheet_game(text));
        EXPECT_EQ(stage[stage.first("rat")].position, (Vec2{40, 24})) << text;
    }
}

TEST(Spreadsheets, EmptyRowsAndColumnsCountWhereEmptyCellsAreTheFloor) {
    EXPECT_EQ(collisions_of(sheet_game(",,\n,,\n1,1,1")), "...|...|###");
    EXPECT_EQ(collisions_of(sheet_game("\t\t\n\t#\t\n\t\t\n")), "...|.#.|...");
    EXPECT_EQ(collisions_of(sheet_game("1;;1\n1\n")), "#.#|#..");
}

TEST(Spreadsheets, SeparatorsAndQuotesCanStillBeTiles) {
    const std::string legend = "',' = 'ladder'\n';' = 'hazard'\n'\"' = 'one-way'";
    for (const auto& [text, cells] : std::map<std::string, std::string>{{"####\n#,;#\n\"..\"", "####|#H^#|-..-"},
                                                                        {",,,,\n,#,,\n,,#,", "HHHH|H#HH|HH#H"},
                                                                        {"1;;1\n1111", "#^^#|####"},
                                                                        {",,1,\n,1,,", "HH#H|H#HH"}}) {
        EXPECT_EQ(collisions_of(sheet_game(text, legend)), cells) << text;
        EXPECT_EQ(sheet_game(text, legend).errors(), "") << text;
    }
    EXPECT_EQ(collisions_of(sheet_game("\";\";,;\"\"\"\"\n#;;#", legend, "a.csv")), "^H-|#.#");
}

TEST(Spreadsheets, OneThatIsAlsoADrawingIsDecidedByItsNameOrItsFirstLine) {
    const std::string text = "#;#\n.;#", legend = "';' = 'hazard'";
    EXPECT_EQ(collisions_of(sheet_game(text, legend)), "#^#|.^#");
    EXPECT_THAT(sheet_game(text, legend).errors(), HasSubstr(R"(a.txt:1: warning: ";" is in the legend)"));
    EXPECT_EQ(collisions_of(sheet_game(text, legend, "a.CSV")), "##|.#");
    EXPECT_EQ(collisions_of(sheet_game("sep=;\n" + text, legend)), "##|.#");
}

TEST(Spreadsheets, MistakesNameTheCell) {
    EXPECT_THAT(sheet_game("sep=;\n#;#;#\n#;wall;#").errors(), HasSubstr(R"(a.txt:3: the cell "wall" is no tile)"));
    EXPECT_THAT(sheet_game("#;#;#\n#;?;#").errors(), HasSubstr(R"(a.txt:2: "?" is not in the legend)"));
    EXPECT_THAT(sheet_game("1;1;1\n1;1").errors(), HasSubstr("a.txt:2: this row has 2 numbers"));
    EXPECT_THAT(sheet_game("####\n#.,#").errors(), HasSubstr(R"(a.txt:2: "," is not in the legend)"));
}

}  // namespace
}  // namespace bestiary::test
