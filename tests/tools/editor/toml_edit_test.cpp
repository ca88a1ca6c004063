#include <random>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "bake/toml_tree.h"
#include "tools/editor/edited_folder.h"

namespace bestiary::test {
namespace {

using KeyParts = std::vector<std::string>;

class TomlEdit : public testing::Test {
protected:
    // Returns the new text, or else the error's message.
    std::string edited(const std::string& text, const KeyParts& key, const nlohmann::json& value, bool append = false) {
        const nlohmann::json edits = nlohmann::json::array({{{"key", key}, {"value", value}, {"append", append}}});
        const nlohmann::json reply = game_.ask("set_keys", {{"file", "a.toml"}, {"text", text}, {"edits", edits}});
        return reply.contains("value") ? reply["value"]["text"] : reply["problems"][0]["message"];
    }

private:
    EditedFolder game_;
};

TEST_F(TomlEdit, AValueIsReplacedWhereItStands) {
    EXPECT_EQ(edited("'é' = 'é'\nbody . size=[1,\n 2]  # Big.\n", {"body", "size"}, {3, 4}),
              "'é' = 'é'\nbody . size=[3, 4]  # Big.\n");
    EXPECT_EQ(edited("a = { b = 'x, }', c = 1 }", {"a", "c"}, 2.5), "a = { b = 'x, }', c = 2.5 }");
    EXPECT_EQ(edited("[[l]]\nx = 1\n[[l]]\nx = 2\n", {"l", "1", "x"}, true), "[[l]]\nx = 1\n[[l]]\nx = true\n");
}

TEST_F(TomlEdit, ANewKeyGoesBesideItsRelatives) {
    EXPECT_EQ(edited("body.speed = 1 # Slow.\r\nhealth = 2", {"body", "size"}, {3, 4}),
              "body.speed = 1 # Slow.\r\nbody.size = [3, 4]\r\nhealth = 2");
    EXPECT_EQ(edited("[legend]\n  x = 'a'\n\n# Fonts.\n[fonts]\n", {"legend", "é"}, "b\"\n"),
              "[legend]\n  x = 'a'\n  \"é\" = \"b\\\"\\n\"\n\n# Fonts.\n[fonts]\n");
    EXPECT_EQ(edited("hit = { damage = 1 }", {"hit", "arc"}, 90), "hit = { damage = 1, arc = 90 }");
    EXPECT_EQ(edited("", {"a", "b"}, {{"c", 1}}), "a.b = { c = 1 }\n");
}

TEST_F(TomlEdit, AShortFormBecomesItsTable) {
    EXPECT_EQ(edited("\xEF\xBB\xBFsprite = 'a.png' # Art.\n", {"sprite", "pivot"}, {1, 2}),
              "\xEF\xBB\xBFsprite.file = 'a.png' # Art.\nsprite.pivot = [1, 2]\n");
    EXPECT_EQ(edited("sprite = 'a_{clip}.png'", {"sprite", "fps"}, 8), "sprite.image = 'a_{clip}.png'\nsprite.fps = 8");
    EXPECT_EQ(edited("sprite = { clips.walk = 'Go' }", {"sprite", "clips", "walk", "fps"}, 8),
              "sprite = { clips.walk.tag = 'Go', clips.walk.fps = 8 }");
}

TEST_F(TomlEdit, AnItemIsAppendedInTheStyleOfItsList) {
    EXPECT_EQ(edited("levels = ['a']  # One.", {"levels"}, "b", true), "levels = ['a', \"b\"]  # One.");
    EXPECT_EQ(edited("l = [\n    1,  # One.\n]", {"l"}, 2, true), "l = [\n    1,  # One.\n    2,\n]");
    EXPECT_EQ(edited("l = [\n 1  # One.\n]", {"l"}, 2, true), "l = [\n 1,  # One.\n 2\n]");
    EXPECT_EQ(edited("l = 1", {"l"}, 2, true), "l = [1, 2]");
    EXPECT_EQ(edited("a = 1\n", {"l"}, 2, true), "a = 1\nl = [2]\n");
}

TEST_F(TomlEdit, ARemovedKeyLeavesItsComment) {
    EXPECT_EQ(edited("a = 1\r\nb = 2\r\nc = 3 # Three.\r\n", {"b"}, nullptr), "a = 1\r\nc = 3 # Three.\r\n");
    EXPECT_EQ(edited("a = 1 # One.\nb = 2", {"a"}, nullptr), "# One.\nb = 2");
    EXPECT_EQ(edited("t = { a.x = 1, b = 2, a.y = 3 }", {"t", "a"}, nullptr), "t = { b = 2 }");
    EXPECT_EQ(edited("a = 1", {"b", "c"}, nullptr), "a = 1");
}

TEST_F(TomlEdit, WhatCannotBeDoneIsRefused) {
    EXPECT_THAT(edited("a = ", {"a"}, 1), testing::HasSubstr("not valid TOML"));
    EXPECT_THAT(edited("a = 1", {"a", "b"}, 1), testing::HasSubstr("cannot change a.b"));
    EXPECT_THAT(edited("a = [1]", {"a", "4"}, 1), testing::HasSubstr("cannot change a.4"));
}

// Writes a random file in all of TOML's styles. Every table has the same four keys to choose from, and only those that
// are three deep hold values, so any such key can be set.
class RandomToml {
public:
    explicit RandomToml(unsigned seed) : random_(seed), newline_(pick({"\n", "\r\n"})) {
        text = pick({"", "\xEF\xBB\xBF"}) + comment() + newline_;
        std::string tables;
        for (const std::string& top : some_names()) {
            const bool has_header = random_() % 2 == 0;
            std::string& out = has_header ? tables : text;
            if (has_header) out += "[" + spelled(top) + pick({"]", " ]"}) + comment() + newline_;
            for (const std::string& entry : entries({top}))
                out += pick({"", "  "}) + (has_header ? "" : spelled(top) + ".") + entry + comment() + newline_;
        }
        text += tables;
        if (random_() % 2 == 0) text.resize(text.size() - newline_.size());
    }

    KeyParts any_key() { return {any_name(), any_name(), any_name()}; }

    std::string text;
    std::vector<std::string> comments;

private:
    std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }
    std::string any_name() { return pick({"a", "b-2", "é.#", "="}); }
    std::set<std::string> some_names() { return {any_name(), any_name(), any_name()}; }
    std::string spelled(const std::string& name) {
        return pick({name == "a" || name == "b-2" ? name : "'" + name + "'", '"' + name + '"'});
    }
    std::string comment() {
        if (random_() % 2 == 0) return pick({"", " "});
        return " " + comments.emplace_back("# \"é' [a] = {" + std::to_string(comments.size()) + "}");
    }

    std::vector<std::string> entries(const KeyParts& table) {
        std::vector<std::string> all;
        for (const std::string& name : some_names()) {
            const std::string key = spelled(name), equals = pick({" = ", "=", "\t=  "});
            if (table.size() == 2) {
                all.push_back(key + equals +
                              pick({"-1_0", "2.5e1", "true", "'#]\\'", R"("\"},é")", "[ [1], {x=2}, ]",
                                    "'''a" + newline_ + "[b]'''''", "[1," + newline_ + "2]"}));
                continue;
            }
            const bool is_inline = random_() % 2 == 0;
            std::string inside;
            for (const std::string& entry : entries({table[0], name})) {
                if (!is_inline) all.push_back(fmt::format("{}{}{}", key, pick({".", " . "}), entry));
                inside += (inside.empty() ? "" : pick({",", " , "})) + entry;
            }
            if (is_inline) all.push_back(fmt::format("{}{}{{{}{}", key, equals, inside, pick({"}", " }"})));
        }
        return all;
    }

    std::mt19937 random_;
    std::string newline_;
};

// Adds each value that is not a table or a list, by its key.
void add_leaves(const model::Node& node, const KeyParts& key, std::map<KeyParts, std::string>& leaves) {
    using enum model::Node::Type;
    if (node.type != table && node.type != list) leaves[key] = node.text + std::to_string(node.number.raw + node.flag);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        KeyParts longer = key;
        longer.push_back(node.type == list ? std::to_string(i) : node.children[i].key);
        add_leaves(node.children[i], longer, leaves);
    }
}

std::map<KeyParts, std::string> leaves_of(const std::string& text) {
    Problems problems;
    const std::optional<model::Node> tree = baker::parse_toml(text, "", problems);
    EXPECT_TRUE(tree) << text;
    std::map<KeyParts, std::string> leaves;
    if (tree) add_leaves(*tree, {}, leaves);
    return leaves;
}

TEST_F(TomlEdit, AnyEditChangesOneKeyInOnePlace) {
    for (unsigned seed = 0; seed < 1500; ++seed) {
        RandomToml file(seed);
        const KeyParts key = file.any_key();
        const bool removes = seed % 3 == 0;
        const std::string &before = file.text, after = edited(before, key, removes ? nlohmann::json() : "new");
        SCOPED_TRACE(fmt::format("{}\n---- became ----\n{}", before, after));

        auto expected = leaves_of(before);
        const auto is_inside = [&](const auto& leaf) { return std::equal(key.begin(), key.end(), leaf.first.begin()); };
        const bool existed = std::erase_if(expected, is_inside) > 0;
        if (!removes) expected[key] = "new0";
        ASSERT_EQ(leaves_of(after), expected);

        for (const std::string& comment : file.comments) ASSERT_THAT(after, testing::HasSubstr(comment));
        const std::size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
        const std::size_t tail =
            std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
        // A removal only deletes, a new key only inserts, and a new value is all that is written.
        ASSERT_GE(head + tail, removes ? after.size() : existed ? after.size() - 5 : before.size());
        if (before.find("\r\n") != std::string::npos) {
            ASSERT_EQ(std::ranges::count(after, '\r'), std::ranges::count(after, '\n'));
        }
    }
}

}  // namespace
}  // namespace bestiary::test
