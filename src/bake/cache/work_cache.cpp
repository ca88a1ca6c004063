#include "bake/cache/work_cache.h"

#include <algorithm>

#include <fmt/core.h>
#include <zstd.h>

#include "core/drafts.h"
#include "core/files.h"
#include "core/hash.h"

namespace bestiary::baker {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_cache_bytes = std::uintmax_t{512} << 20;
constexpr std::string_view cache_extension = ".baked";

std::uint64_t hash_with_places(const Node& definition) {
    bundle::Writer writer;
    writer(definition);
    return hash_string(writer.bytes());
}

}  // namespace

std::string fingerprint(const Node& node) {
    std::string text = fmt::format("{}:{}:{}{}:{}:{}[", static_cast<int>(node.type), node.key, node.text.size(),
                                   node.text, node.number.raw, node.flag);
    for (const Node& child : node.children) text += fingerprint(child);
    return text + "]";
}

// Deletes abandoned temporary files. If this object has stored any entry, it also trims the cache to its size limit, by
// deleting the least recently used entries.
WorkCache::~WorkCache() {
    if (!settings_.folder.empty()) clear_abandoned_drafts(settings_.folder);
    if (!has_grown_) return;
    std::error_code error;
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
    for (fs::directory_iterator entry(settings_.folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::uintmax_t size = entry->file_size(error);
        if (!error && entry->path().extension() == cache_extension)
            entries.emplace_back(entry->last_write_time(error), size, entry->path());
    }
    std::ranges::sort(entries, std::greater());
    std::uintmax_t bytes = 0;
    for (const auto& [time, size, path] : entries) {
        bytes += size;
        if (bytes > max_cache_bytes) fs::remove(path, error);
    }
}

const MemoryCache::mapped_type* WorkCache::recall(const Node& definition) const {
    if (last_ == nullptr) return nullptr;
    const auto found = last_->find(fingerprint(definition));
    return found == last_->end() ? nullptr : &found->second;
}

fs::path WorkCache::path_for(const Node& definition) const {
    const std::string key = fmt::format("{}\n{}\n{}", baker_version(), files_.identity(), fingerprint(definition));
    return settings_.folder / fmt::format("{:016x}{}", hash_string(key), cache_extension);
}

std::optional<std::string> WorkCache::load(const Node& definition) const {
    if (settings_.folder.empty()) return std::nullopt;
    const fs::path path = path_for(definition);
    const Result<std::string> packed = read_file(path);
    if (!packed) return std::nullopt;
    const unsigned long long size = ZSTD_getFrameContentSize(packed->data(), packed->size());
    if (size > 2 * limits::decoded_bytes) return std::nullopt;
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), size, packed->data(), packed->size()) != size) return std::nullopt;
    std::error_code ignored;
    // The file's time records its last use, which decides what is deleted when the cache is full.
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
    return bytes;
}

void WorkCache::store(const Node& definition, std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!packer) return;
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress2(packer.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) return;
    std::error_code ignored;
    fs::create_directories(settings_.folder, ignored);
    has_grown_ = write_file(path_for(definition), std::string_view(packed).substr(0, size)) || has_grown_;
}

bool WorkCache::holds(const EntryHeader& head, const Node& definition) const {
    return (head.warnings.empty() || head.places == hash_with_places(definition)) &&
           std::ranges::all_of(head.questions,
                               [&](const GameFiles::Query& asked) { return files_.still_answers(asked); });
}

void WorkCache::begin_work(const Node& definition) const {
    if (settings_.on_work) settings_.on_work(line_of(definition), definition.key);
    if (!settings_.folder.empty() || next_ != nullptr) files_.record_queries();
}

EntryHeader WorkCache::end_work(const Node& definition, const Problems& found) const {
    EntryHeader head{.questions = files_.take_questions(), .places = hash_with_places(definition)};
    for (const Problem& problem : found) head.warnings.push_back({problem.place, problem.message});
    return head;
}

}  // namespace bestiary::baker
