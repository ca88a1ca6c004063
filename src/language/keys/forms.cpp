#include "language/keys/forms.h"

#include "core/limits.h"

namespace bestiary::language {

Keys<ScriptDef> script_keys() {
    // clang-format off
    return {
        key("enter", &ScriptDef::enter, form::rules(), "Rules that run once, when the state begins, the screen opens, or the creature, level or game starts."),
        key("do", &ScriptDef::each_tick, form::rules(), "Rules that run on every tick, after transitions have been checked."),
        key("exit", &ScriptDef::exit, form::rules(), "Rules that run once, when the state ends, the screen closes or the creature is removed. A change of level does not run any `exit` rules."),
        key("on", &ScriptDef::handlers, form::handlers(), "Rules that run when a message arrives, listed under the message's name, as in `on.hit`."),
    };
    // clang-format on
}

namespace form {
namespace {

// Flattens nested tables, so that `on.press.attack` becomes one handler named "press.attack".
void gather_handlers(const Node& table, const std::string& prefix, std::vector<Named<Rules>>& found,
                     Problems& problems) {
    for (const Node& child : table.children) {
        if (child.type == Node::Type::table) {
            gather_handlers(child, prefix + child.key + ".", found, problems);
        } else {
            found.push_back({{prefix + child.key, child.place}, *rules().read(child, problems)});
        }
    }
}

}  // namespace

Form<const Node*> rule(const DeveloperText& description) {
    return plain<const Node*>(description, schemas::of(ValueSchema::Type::text), [](const Node& value) {
        return value.type == Node::Type::text ? std::optional(&value) : std::nullopt;
    });
}

Form<Rules> rules() {
    Form<Rules> result = list(rule("rules in quotes"), "a list of rules");
    result.schema.holds_rules = true;
    return result;
}

Form<std::vector<Named<Rules>>> handlers() {
    const DeveloperText description = "a table of lists of rules";
    return {description,
            [=](const Node& value, Problems& problems) -> std::optional<std::vector<Named<Rules>>> {
                if (value.type != Node::Type::table) return wrong_form(value, description, problems);
                std::vector<Named<Rules>> found;
                gather_handlers(value, "", found, problems);
                return found;
            },
            {.type = ValueSchema::Type::elsewhere, .words = {"handlers"}, .holds_rules = true}};
}

Form<NumberOrExpr> amount(Number min, Number max) {
    const Form<Number> plain = number(min, max);
    return {plain.description + ", or an expression",
            [read = plain.read](const Node& value, Problems& problems) -> std::optional<NumberOrExpr> {
                if (value.type == Node::Type::text) return NumberOrExpr{.rule = &value};
                const std::optional<Number> given = read(value, problems);
                return given ? std::optional(NumberOrExpr{*given}) : std::nullopt;
            },
            schemas::text_or(plain.schema)};
}

Form<const Node*> art() { return node("a path or a table", schemas::elsewhere("sprite")); }

Form<Vec2> offset() {
    const DeveloperText description = "[x, y] in pixels";
    return {description, [=](const Node& value, Problems& problems) -> std::optional<Vec2> {
                if (value.type != Node::Type::list || value.children.size() != 2) {
                    return wrong_form(value, description, problems);
                }
                const Form<Fixed> along = pixels(-limits::image_side, limits::image_side);
                return Vec2{along.read(value.children[0], problems).value_or(0),
                            along.read(value.children[1], problems).value_or(0)};
            }};
}

}  // namespace form
}  // namespace bestiary::language
