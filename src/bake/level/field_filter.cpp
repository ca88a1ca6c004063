#include "bake/level/field_filter.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/cache/work_cache.h"
#include "bake/level/fields.h"

namespace bestiary::baker {

Result<Content> FieldFilter::bake(const std::function<Result<Content>()>& bake_once) {
    const auto is_suspect = [&](const Problem& problem) {
        return !problem.warning && suspect_files_.contains(problem.place.file);
    };
    // One error can hide another, so this may take several rounds. It ends when a round rejects no new property.
    for (;;) {
        for (auto& [identity, rejection] : rejected_) rejection.is_reported = false;
        Result<Content> content = bake_once();
        if (std::ranges::none_of(content.problems(), is_suspect)) return content;

        is_tracing_ = true;
        const Result<Content> trial = bake_once();
        is_tracing_ = false;
        const std::size_t before = rejected_.size();
        for (const Problem& problem : trial.problems()) {
            if (problem.warning) continue;
            for (const std::string& identity : causes_[problem.place.file])
                rejected_.try_emplace(identity, Rejection{problem.message});
        }
        if (rejected_.size() == before) return content;
    }
}

bool FieldFilter::admit(const std::string& owner, Node& value, Problems& problems) {
    suspect_files_.insert(value.place.file);
    // If a property such as `sprite` names a file, an error may be reported in that file.
    const bool may_name_file = value.text.find('.') != std::string::npos;
    if (may_name_file) suspect_files_.insert(value.text);
    if (!is_tracing_ && rejected_.empty()) return true;
    const std::string identity = fmt::format("{} {}", owner, fingerprint(value));
    if (const auto found = rejected_.find(identity); found != rejected_.end()) {
        if (!std::exchange(found->second.is_reported, true))
            problems.push_back({value.place, left_out_message(value.key, found->second.reason), true});
        return false;
    }
    if (is_tracing_) {
        causes_[identity].insert(identity);
        if (may_name_file) causes_[value.text].insert(identity);
        set_place(value, {identity, value.place.line});
    }
    return true;
}

}  // namespace bestiary::baker
