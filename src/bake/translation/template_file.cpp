// Implements <bestiary/tools/translation.h>.
#include <bestiary/tools/translation.h>

#include <bestiary/tools/output.h>

#include "bake/baker.h"
#include "bake/translation/translator.h"
#include "core/files.h"

namespace bestiary {

using namespace baker;

Result<TranslationTemplate> make_translation_template(const GameSource& source) {
    TranslationTemplate made;
    const Result<Content> content = bake_files(GameFiles(source), source, {.translation_template = &made});
    if (!content) return content.problems();
    return made;
}

Result<TranslationTemplate> write_translation_template(const GameSource& source) {
    constexpr OutputKind kind = OutputKind::translation_template;
    Result<TranslationTemplate> made = make_translation_template(source);
    if (!made) return made;
    const Result<std::filesystem::path> file =
        prepare_output(source.folder, std::filesystem::path(translations_folder) / "game.pot", kind);
    if (!file) return file.problems();
    if (const Result<Done> written = write_file(*file, made->contents, kind); !written) return written.problems();
    made->file = *file;
    return made;
}

Problems check_translations(const Content& content) { return game_of(content).package.missing_translations; }

}  // namespace bestiary
