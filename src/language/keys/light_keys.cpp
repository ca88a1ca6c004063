#include "language/keys/light_keys.h"

#include "language/problems.h"

namespace bestiary::language {
namespace {

Form<GivenKeys> light_table(const Keys<GivenKeys>& keys) {
    const auto table = form::table_or_false(keys);
    return {table.description,
            [read = table.read](const Node& node, Problems& problems) -> std::optional<GivenKeys> {
                if (is_false(node)) return GivenKeys{{{VariableId::light_radius, {0, &node}}}};
                if (node.type != Node::Type::table)
                    return wrong_form(node, "a table such as { radius = 80 }", problems);
                return read(node, problems).value_or(std::nullopt);
            },
            table.schema};
}

}  // namespace

Form<GivenKeys> creature_light_form() { return light_table(variable_keys(KeyTable::light)); }

Form<LightKeys> state_light_form() {
    return form::converted<LightKeys>(light_table(constant_keys(KeyTable::light)),
                                      [](const GivenKeys& keys, const Node&) {
                                          LightKeys values;
                                          for (const auto& [id, key] : keys.given) values.emplace_back(id, key.value);
                                          return values;
                                      });
}

Form<LightDef> fixed_light_form() {
    const Form<LightKeys> keys = state_light_form();
    return {keys.description,
            [read = keys.read](const Node& node, Problems& problems) -> std::optional<LightDef> {
                const std::optional<LightKeys> given = read(node, problems);
                if (!given) return std::nullopt;
                if (!is_false(node) && node.find("radius") == nullptr)
                    return add_error(problems, line_of(node), "this light has no size; give it a radius");
                LightDef light;
                light.set(*given);
                return light;
            },
            keys.schema};
}

}  // namespace bestiary::language
