#include "language/keys/variable_keys.h"

#include "language/rules/syntax.h"

namespace bestiary::language {
namespace {

template <typename T, typename Convert>
Form<Value> as_value(const Form<T>& from, Convert convert) {
    return form::converted<Value>(from, [=](const T& read, const Node&) { return convert(read); });
}

// With a distance, which tables/body.cpp reads, the time is 0.
Form<Value> coyote_window(const KeyRange& range) {
    const Form<Number> seconds = form::number(range.min, range.max);
    return form::plain<Value>(seconds.description + ", or [out, down] in pixels", {}, [=](const Node& node) {
        Problems ignored;
        if (const std::optional<Number> time = seconds.read(node, ignored)) return std::optional(time->raw);
        return form::extent().read(node, ignored) ? std::optional<Value>(0) : std::nullopt;
    });
}

// Returns the form of a key's value, if that is not an expression.
Form<Value> constant_form(VariableId id) {
    const KeyRange& range = key_variable(id).range;
    if (id == VariableId::solid) return as_value(solidity_form(), [](Solidity how) { return how != Solidity::no; });
    if (id == VariableId::through) return as_value(through_form(), [](Through how) { return how != Through::nothing; });
    if (id == VariableId::coyote) return coyote_window(range);
    if (id == VariableId::cone) return as_value(color_or_false(), [](Color color) { return to_value(color); });
    if (id == VariableId::rotate) {
        return form::plain<Value>(R"(true, false or "upright")", {}, [](const Node& node) {
            return node.flag || is_upright(node) ? std::optional<Value>(1)
                   : is_false(node)              ? std::optional<Value>(0)
                                                 : std::nullopt;
        });
    }
    if (range.type == Type::name) {
        // Names have no values yet, so tables/looks.cpp reads the text again.
        return form::plain<Value>("a name", form::text().schema, [](const Node& node) {
            return is_plain_name(node.text) || node.text == "none" ? std::optional(no_name) : std::nullopt;
        });
    }
    if (range.type == Type::flag) return as_value(form::flag(), [](bool flag) { return flag; });
    if (range.type == Type::point) return as_value(form::offset(), [](Vec2 point) { return to_value(point); });
    if (range.type == Type::color) {
        // Transparent black has the value of `none`, so another transparent colour stands in for it.
        return as_value(form::color(),
                        [](Color color) { return to_value(color == Color{} ? Color{0, 0, 1, 0} : color); });
    }
    const auto whole = [](Number limit) { return static_cast<int>(limit.raw / Number::one); };
    if (range.is_whole)
        return as_value(form::whole(whole(range.min), whole(range.max)), [](int count) { return Number(count).raw; });
    return as_value(form::number(range.min, range.max), [](Number number) { return number.raw; });
}

Key<GivenKeys> variable_key(VariableId id, const DeveloperText& meaning) {
    const KeyVariable& row = key_variable(id);
    const Form<Value> constant = constant_form(id);
    const bool takes_text = constant.schema.type == ValueSchema::Type::any || row.range.type >= Type::name;
    return {{std::string(row.name.substr(row.name.find('.') + 1)), constant.description + ", or an expression", meaning,
             takes_text ? constant.schema : schemas::text_or(constant.schema)},
            [id, read = constant.read](const Node& node, GivenKeys& keys, Problems& problems) {
                // A mistyped colour is not taken for an expression.
                const bool is_color = node.text.starts_with('#') && node.text.find(' ') == std::string::npos;
                const bool may_be_expression = node.type == Node::Type::text && !is_color;
                Problems ignored;
                if (const std::optional<Value> value = read(node, may_be_expression ? ignored : problems)) {
                    keys.given[id] = {*value, &node};
                } else if (may_be_expression) {
                    keys.given[id] = {key_variable(id).range.initial, &node, true};
                }
            }};
}

}  // namespace

Keys<GivenKeys> variable_keys(KeyTable table) {
    struct Row {
        VariableId id;
        DeveloperText meaning;
    };
    static const std::vector<Row> rows{
#define BESTIARY_KEY(id, table, name, range, meaning) {VariableId::id, meaning},
#define BESTIARY_OTHER_KEY(...)
#include "model/key_list.h"
    };
    Keys<GivenKeys> keys;
    for (const Row& row : rows) {
        if (key_variable(row.id).table == table) keys.push_back(variable_key(row.id, row.meaning));
    }
    return keys;
}

Keys<GivenKeys> constant_keys(KeyTable table) {
    Keys<GivenKeys> keys = variable_keys(table);
    VariableId id{};
    for (Key<GivenKeys>& known : keys) {
        while (key_variable(id).table != table) id = id + 1;
        const Form<Value> constant = constant_form(id);
        known.doc.form = constant.description;
        known.doc.schema = constant.schema;
        known.read = [id, read = constant.read](const Node& node, GivenKeys& def, Problems& problems) {
            if (const std::optional<Value> value = read(node, problems)) def.given[id] = {*value, &node};
        };
        id = id + 1;
    }
    return keys;
}

Form<Solidity> solidity_form() {
    const DeveloperText description = R"(true, false, "once-clear" or "one-way")";
    return form::plain<Solidity>(description, {}, [](const Node& node) -> std::optional<Solidity> {
        if (node.type == Node::Type::flag) return node.flag ? Solidity::yes : Solidity::no;
        if (lower_case(node.text) == "once-clear") return Solidity::once_clear;
        if (lower_case(node.text) == "one-way") return Solidity::one_way;
        return std::nullopt;
    });
}

Form<Through> through_form() {
    return form::plain<Through>(R"(true, false or "solids")", {}, [](const Node& node) -> std::optional<Through> {
        if (node.type == Node::Type::flag) return node.flag ? Through::everything : Through::nothing;
        if (lower_case(node.text) == "solids") return Through::solids;
        return std::nullopt;
    });
}

Form<Color> color_or_false() {
    return {form::color().description + ", or false", [](const Node& node, Problems& problems) {
                return is_false(node) ? std::optional(Color{}) : form::color().read(node, problems);
            }};
}

}  // namespace bestiary::language
