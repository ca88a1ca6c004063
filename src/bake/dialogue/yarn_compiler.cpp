#include "bake/dialogue/yarn_compiler.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "bake/compose/merge.h"
#include "bake/dialogue/yarn_expressions.h"
#include "bake/toml_tree.h"
#include "bake/translation/message.h"
#include "core/hash.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// The rules that no author wrote count as stock rules, so none of the game's own names can change their meaning.
const Place generated_place{"stock/dialogue.toml", 1};
// The conversation does not run while the box is open, so this short wait lasts until it closes.
constexpr std::string_view show_box = "open(dialogue); wait(0.001)";

// Returns what identifies a statement across edits. Conditions are left out, and so are bodies as far as they can be.
std::string wording_of_statement(const YarnStatement& statement) {
    if (!statement.text.empty()) return fmt::format("{}: {}", statement.speaker, fmt::join(statement.text, "{"));
    if (statement.type == YarnStatement::Type::command) return statement.word + statement.rest;
    return fmt::format("{} {}", static_cast<int>(statement.type),
                       statement.children.empty() ? "" : wording_of_statement(statement.children.front()));
}

// Each statement has an id, which is a text that is unique in the game. Labels, which name blocks, are made from ids.
class YarnCompiler {
public:
    YarnCompiler(const std::vector<YarnNode>& nodes, Node& game, Problems& problems)
        : nodes_(nodes), game_(game), problems_(problems), translator_(game, nodes, problems) {}

    std::vector<Located> run() {
        for (const YarnNode& node : nodes_) find_detours(node.title, node.body);
        refuse_endless_detours();
        std::map<std::string, const YarnNode*> seen;
        for (const YarnNode& node : nodes_) {
            const auto [other, is_new] = seen.try_emplace(node.title, &node);
            if (is_new) {
                compile_node(node);
            } else {
                add_error(problems_, node.place, R"(the node "{}" is at {}:{} too; rename one)", node.title,
                          other->second->place.file, other->second->place.line);
            }
        }
        // A jump first returns through every unfinished detour, so that each node counts its visit. It ends in this
        // block, which starts the node that it named.
        begin_block("finish");
        add_step(
            "'dialogue.node' = 'dialogue.jump'; 'dialogue.jump' = none; 'dialogue.leaving' = false; "
            "'dialogue.place' = 0");
        check_shadows();
        add_to_game();
        return std::move(speakers_);
    }

private:
    // Returns a label's key, which is a hash that is small enough for a rule's number.
    std::int64_t key_of(const std::string& label) {
        constexpr std::uint64_t range = std::uint64_t{1} << 42;
        const auto [entry, is_new] =
            keys_.try_emplace(label, static_cast<std::int64_t>(hash_string(label) % range) + 1);
        while (is_new && !used_keys_.insert(entry->second).second) ++entry->second;
        return entry->second;
    }
    Node key_node(const std::string& name, const std::string& label) {
        return number_node(name, {}, Number::from_raw(key_of(label) * Number::one));
    }

    void begin_block(const std::string& label) {
        Node& block = blocks_.emplace_back(key_node("", label));
        block.type = Node::Type::list;
        block.children.push_back(key_node("", "after " + previous_));
    }
    void add_step(std::string rule, const Place& place = generated_place) {
        blocks_.back().children.push_back(text_node("", place, std::move(rule)));
    }
    std::string jump_to(const std::string& label) { return fmt::format("'dialogue.place' = {}", key_of(label)); }

    void add_text(std::size_t slot, const std::string& label, const YarnStatement& line) {
        texts_.resize(std::max(texts_.size(), slot + 1), {.type = Node::Type::list});
        Node& text = texts_[slot].children.emplace_back(text_node("text", line.place, translator_.text(line)));
        text.number = key_node("", label).number;
    }

    // Declares a hidden variable, and returns it as a rule writes it.
    std::string add_variable(const std::string& name, Node::Type type, const Place& place) {
        hidden_.push_back({.type = type, .key = name, .place = place});
        return quoted_name(name);
    }

    std::string id_for(const YarnStatement& statement) {
        if (!statement.shadow.empty()) shadows_.push_back(&statement);
        if (!statement.tag.empty()) {
            if (!tagged_.emplace(statement.tag, &statement).second)
                add_error(problems_, statement.place, "another line has the tag #line:{} too; change one",
                          statement.tag);
            return "#" + statement.tag;
        }
        // A command such as `wait 1` is often repeated, so it is told apart by the line before it.
        const bool is_command = statement.type == YarnStatement::Type::command;
        const std::uint64_t wording = hash_string(wording_of_statement(statement), is_command ? last_line_ : 0);
        if (statement.type == YarnStatement::Type::line) last_line_ = wording;
        const std::string id = fmt::format("{} {:x}", node_->title, wording);
        return fmt::format("{} {}", id, occurrences_[id]++);
    }

    // What decides whether a line, an option or a clause is available, and the rule that uses up its `once`.
    struct Guard {
        std::string condition;
        std::string use;
    };

    Guard guard_of(const YarnStatement& statement, const std::string& id) {
        Guard guard;
        if (!statement.condition.empty())
            guard.condition =
                translator_.expression(statement.condition, statement.place).at_level(RuleText::Level::both);
        if (!statement.is_once) return guard;
        const std::string flag =
            add_variable(fmt::format("dialogue.once.{:x}", hash_string(id)), Node::Type::flag, statement.place);
        return {"not " + flag + (guard.condition.empty() ? "" : " and " + guard.condition), flag + " = true"};
    }

    // Jumps to `otherwise` unless the statement is available.
    void compile_guard(const YarnStatement& statement, const std::string& id, const std::string& otherwise) {
        const Guard guard = guard_of(statement, id);
        if (guard.condition.empty()) return;
        begin_block("test " + id);
        add_step(fmt::format("{} if not ({})", jump_to(otherwise), guard.condition), statement.place);
        if (guard.use.empty()) return;
        begin_block("use " + id);
        add_step(guard.use);
    }

    void compile_node(const YarnNode& node) {
        node_ = &node;
        last_line_ = 0;
        const std::string visits = add_variable(visits_variable(node.title), Node::Type::number, node.place);
        previous_ = "node " + node.title;
        begin_block("enter " + node.title);
        add_step(note_restart());
        compile_body(node.body, "body " + node.title, "exit " + node.title);
        begin_block("exit " + node.title);
        add_step((node.counts_visits ? visits + " += 1; " : "") + jump_to("finish"));
        if (!detour_targets_.contains(node.title)) return;
        const std::string back = add_variable("dialogue.return." + node.title, Node::Type::number, node.place);
        add_step(fmt::format("'dialogue.place' = {0}; {0} = 0 if {0} != 0", back));
    }

    std::string note_restart() { return fmt::format("'dialogue.restart' = {}", key_of("enter " + node_->title)); }

    // `owner` is the id of what the body belongs to. After the body, the conversation goes on at `end`.
    void compile_body(const std::vector<YarnStatement>& body, const std::string& owner, const std::string& end) {
        using enum YarnStatement::Type;
        previous_ = "start of " + owner;
        for (std::size_t i = 0; i < body.size(); ++i) {
            const YarnStatement& statement = body[i];
            std::string id = id_for(statement);
            const bool is_plain_line = statement.type == line && statement.condition.empty() && !statement.is_once;
            if (is_plain_line && i + 1 < body.size() && body[i + 1].type == options) {
                // The line is the question, and stays in the box while its options are offered.
                id = id_for(body[++i]);
                compile_options(body[i], id, &statement);
            } else if (statement.type == line) {
                compile_guard(statement, id, "end " + id);
                compile_line(statement, id);
                if (!is_plain_line) begin_block("end " + id);
            } else if (statement.type == options) {
                compile_options(statement, id, nullptr);
            } else if (statement.type == line_group) {
                compile_line_group(statement, id);
            } else if (statement.type == branches) {
                compile_branches(statement, id);
            } else {
                compile_command(statement, id);
            }
            previous_ = id;
        }
        begin_block("end of " + owner);
        add_step(jump_to(end));
    }

    // Returns the actions that put a line in the box.
    std::string say(const YarnStatement& line, const std::string& label) {
        add_text(0, label, line);
        std::string actions = fmt::format("'dialogue.line' = {}", key_of(label));
        if (line.speaker.empty()) return actions;
        speakers_.push_back({line.speaker, line.place});
        return actions + "; speaker = " + quoted_name(line.speaker);
    }

    // The label of a block that shows the box has all its texts, so that the box is opened again if one is edited.
    void compile_line(const YarnStatement& line, const std::string& id) {
        const std::string label = fmt::format("show {} {:x}", id, hash_string(wording_of_statement(line)));
        begin_block(label);
        add_step(fmt::format("{}; {}", say(line, label), show_box));
    }

    void compile_options(const YarnStatement& group, const std::string& id, const YarnStatement* question) {
        std::vector<std::string> ids;
        std::uint64_t wording = question != nullptr ? hash_string(wording_of_statement(*question)) : 0;
        for (const YarnStatement& option : group.children) {
            ids.push_back(id_for(option));
            wording = hash_string(
                fmt::format("{} {} {} {}", ids.back(), wording_of_statement(option), option.condition, option.is_once),
                wording);
        }
        const std::string label = fmt::format("show {} {:x}", id, wording);
        begin_block("ask " + id);
        begin_block(label);
        if (question != nullptr) add_step(say(*question, label));
        std::vector<Guard> guards;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const YarnStatement& option = group.children[i];
            const Guard& guard = guards.emplace_back(guard_of(option, ids[i]));
            add_text(i + 1, "chosen " + ids[i], option);
            add_step(fmt::format("'dialogue.choice'[choice{}] = {}{}{}", i + 1, key_of("chosen " + ids[i]),
                                 guard.condition.empty() ? "" : " if ", guard.condition),
                     option.place);
        }
        add_step(fmt::format("{}{}", show_box, question != nullptr ? "" : " if choosing"));
        // If something other than a choice has closed the box, the question is asked again.
        add_step(
            fmt::format("'dialogue.place' = 'dialogue.answer' if 'dialogue.answer' > 0 else {} if choosing else {}",
                        key_of("ask " + id), key_of("end " + id)));
        for (std::size_t i = 0; i < ids.size(); ++i) {
            begin_block("chosen " + ids[i]);
            if (!guards[i].use.empty()) add_step(guards[i].use);
            compile_body(group.children[i].children, ids[i], "end " + id);
        }
        begin_block("end " + id);
    }

    // Picks the available line that has been said least often. Among those, it picks the one with the most conditions,
    // and then the first.
    void compile_line_group(const YarnStatement& group, const std::string& id) {
        constexpr int most_conditions = 999;
        begin_block("pick " + id);
        add_step("'dialogue.best' = 9000000000000; " + jump_to("end " + id));
        std::vector<std::pair<std::string, std::string>> items;  // The id of each, and the rule that notes its use.
        for (const YarnStatement& item : group.children) {
            const std::string own = id_for(item);
            const Guard guard = guard_of(item, own);
            const std::string views =
                add_variable(fmt::format("dialogue.views.{:x}", hash_string(own)), Node::Type::number, item.place);
            int conditions = guard.condition.empty() ? 0 : 1;
            for (const char* word : {" and ", " or "}) {
                for (std::size_t at = 0; (at = guard.condition.find(word, at + 1)) != std::string::npos;) ++conditions;
            }
            const std::string rank =
                fmt::format("{} * {} - {}", views, most_conditions + 1, std::min(conditions, most_conditions));
            add_step(fmt::format("'dialogue.best' = {0}; {1} if {0} < 'dialogue.best'{2}{3}", rank,
                                 jump_to("picked " + own), guard.condition.empty() ? "" : " and ", guard.condition),
                     item.place);
            items.emplace_back(own, views + " += 1" + (guard.use.empty() ? "" : "; " + guard.use));
        }
        const std::string before = previous_;
        for (std::size_t i = 0; i < items.size(); ++i) {
            previous_ = before;
            begin_block("picked " + items[i].first);
            add_step(items[i].second);
            compile_line(group.children[i], items[i].first);
            compile_body(group.children[i].children, items[i].first, "end " + id);
        }
        begin_block("end " + id);
    }

    void compile_branches(const YarnStatement& branches, const std::string& id) {
        for (const YarnStatement& clause : branches.children) {
            const std::string own = id_for(clause);
            compile_guard(clause, own, "not " + own);
            compile_body(clause.children, own, "end " + id);
            begin_block("not " + own);
        }
        begin_block("end " + id);
    }

    // Returns the title in `<<jump Title>>` or `<<jump {"Title"}>>`, or else the expression that gives one.
    RuleText destination_of(const YarnStatement& command) {
        const std::string_view written = without_blanks(command.rest);
        if (!written.starts_with('{') || !written.ends_with('}'))
            return {.text = quoted_name(written), .literal = text_node("", {}, std::string(written))};
        RuleText value = translator_.expression(written.substr(1, written.size() - 2), command.place);
        if (value.type == RuleText::Type::number || value.type == RuleText::Type::flag) {
            add_error(problems_, command.place, "this is not the title of a node; give a string");
            value.literal.reset();
        }
        return value;
    }

    void compile_command(const YarnStatement& command, const std::string& id) {
        const std::string& word = command.word;
        if (word == "declare" || word == "case" || word == "endenum") return;
        begin_block("do " + id);
        const std::string exit = jump_to("exit " + node_->title), leave = "'dialogue.leaving' = true; " + exit;
        if (word == "enum" || word == "local") {
            add_error(problems_, command.place, "<<{}>> is not supported; declare a variable that holds a string",
                      word);
        } else if (word == "talk") {
            add_error(problems_, command.place, "a conversation is running here already; write <<jump>> or <<detour>>");
        } else if (word == "stop" || word == "return") {
            if (!command.rest.empty())
                add_error(problems_, command.place, "nothing can follow <<{}; take it out", word);
            add_step(word == "stop" ? leave : exit);
        } else if (word == "jump") {
            const RuleText node = destination_of(command);
            if (node.literal) translator_.check_node(node.literal->text, command.place);
            add_step(fmt::format("'dialogue.jump' = {}; {}", node.text, leave), command.place);
        } else if (word == "detour") {
            compile_detour(command, id);
        } else {
            add_step(word == "set" ? translator_.assignment(command) : translator_.action(command), command.place);
        }
    }

    // Detours cannot recurse, so one variable for each node can hold its return address, and no stack is needed.
    void compile_detour(const YarnStatement& command, const std::string& id) {
        const RuleText node = destination_of(command);
        if (!node.literal)
            return (void)add_error(problems_, command.place,
                                   "a <<detour>> to a computed node is not supported; use <<if>>");
        const std::string& title = node.literal->text;
        translator_.check_node(title, command.place);
        add_step(fmt::format("{} = {}; {}", quoted_name("dialogue.return." + title), key_of("back " + id),
                             jump_to("enter " + title)));
        begin_block("back " + id);
        add_step(note_restart());
        add_step(jump_to("exit " + node_->title) + " if 'dialogue.leaving'");
    }

    void find_detours(const std::string& from, const std::vector<YarnStatement>& body) {
        for (const YarnStatement& statement : body) {
            find_detours(from, statement.children);
            const std::optional<Node> title =
                statement.word == "detour" ? destination_of(statement).literal : std::nullopt;
            if (!title) continue;
            detours_[from].push_back({title->text, statement.place});
            ++detour_targets_[title->text];
        }
    }

    // Finds cycles by a topological sort: it repeatedly removes the nodes that no detour leads to, with their detours.
    void refuse_endless_detours() {
        std::map<std::string, int> leading_to = detour_targets_;
        std::vector<std::string> free;
        for (const auto& [from, detours] : detours_) {
            if (!leading_to.contains(from)) free.push_back(from);
        }
        for (std::size_t i = 0; i < free.size(); ++i) {
            for (const Located& detour : detours_[free[i]]) {
                if (--leading_to[detour.text] == 0) free.push_back(detour.text);
            }
            detours_.erase(free[i]);
        }
        if (detours_.empty()) return;
        add_error(problems_, detours_.begin()->second.front().place,
                  "detours that lead back to their own node are not supported; use <<jump>> to go round");
    }

    // Equal texts share one translation anyway, so all that is left to do for a shadow line is to check it.
    void check_shadows() {
        for (const YarnStatement* shadow : shadows_) {
            const auto source = tagged_.find(shadow->shadow);
            if (source == tagged_.end() || shadow->text.size() > 1 ||
                wording_of_statement(*source->second) != wording_of_statement(*shadow)) {
                add_error(problems_, shadow->place,
                          "a shadow line must repeat the line tagged #line:{}, and can have no expression",
                          shadow->shadow);
            }
        }
    }

    void add_to_game() {
        Node titles{.key = "nodes"}, &vars = *entry_of(game_, "vars");
        Node names{.type = Node::Type::list, .place = generated_place, .children = {text_node("", {}, "")}};
        std::set<std::string> spellings;
        for (const YarnNode& node : nodes_) names.children.push_back(text_node("", node.place, node.title));
        // A map gives a variable its name in lower case, and a kind's name is in lower case too.
        for (const bool is_lowered : {false, true}) {
            for (const YarnNode& node : nodes_) {
                const std::string spelling = is_lowered ? lower_case(node.title) : node.title;
                if (spellings.insert(spelling).second)
                    titles.children.push_back(key_node(spelling, "enter " + node.title));
            }
        }
        for (const char* name : {"dialogue.node", "dialogue.jump"}) entry_of(vars, name)->children = names.children;
        translator_.add_variables(vars, *entry_of(game_, "define"));
        std::ranges::move(hidden_, std::back_inserter(vars.children));
        Node& choices = *entry_of(*entry_of(game_, "tables"), "dialogue_choices");
        for (std::size_t i = 2; i < texts_.size(); ++i)
            choices.children.push_back({.key = fmt::format("choice{}", i), .place = generated_place});
        Node baked{.type = Node::Type::list, .key = "dialogue", .place = generated_place};
        baked.children.push_back(std::move(titles));
        baked.children.push_back({.type = Node::Type::list, .children = std::move(blocks_)});
        baked.children.push_back({.type = Node::Type::list, .children = std::move(texts_)});
        game_.children.push_back(std::move(baked));
    }

    const std::vector<YarnNode>& nodes_;
    Node& game_;
    Problems& problems_;
    YarnTranslator translator_;

    std::vector<Node> blocks_;
    std::vector<Node> texts_{2, {.type = Node::Type::list}};
    std::vector<Node> hidden_;
    std::vector<Located> speakers_;
    std::map<std::string, std::int64_t> keys_;
    std::set<std::int64_t> used_keys_;
    std::map<std::string, const YarnStatement*> tagged_;
    std::vector<const YarnStatement*> shadows_;
    std::map<std::string, int> occurrences_;
    std::map<std::string, std::vector<Located>> detours_;  // By the node that they leave.
    std::map<std::string, int> detour_targets_;            // How many detours lead to each node.

    const YarnNode* node_ = nullptr;
    std::string previous_;         // The id of the statement before the one that is being compiled.
    std::uint64_t last_line_ = 0;  // The hash of the latest line.
};

}  // namespace

std::vector<Located> compile_yarn(const std::vector<YarnNode>& nodes, Node& game, Problems& problems) {
    return YarnCompiler(nodes, game, problems).run();
}

}  // namespace bestiary::baker
