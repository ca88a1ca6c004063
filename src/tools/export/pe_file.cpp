// The names and offsets of fields are those of Microsoft's "PE Format" specification.
#include "tools/export/pe_file.h"

#include <algorithm>

#include "core/bytes.h"

namespace bestiary::tools {
namespace {

// Offsets from the signature "PE".
constexpr std::size_t section_count_at = 6, symbol_table_at = 12, optional_header_size_at = 20, magic_at = 24,
                      section_alignment_at = 56, file_alignment_at = 60, image_size_at = 80, headers_size_at = 84,
                      checksum_at = 88, resource_table_at = 152, certificate_table_at = 168;
// Offsets within a section's header.
constexpr std::size_t raw_size_at = 16, raw_pointer_at = 20, section_header_size = 40;

std::size_t round_up(std::size_t size, std::size_t alignment) { return (size + alignment - 1) / alignment * alignment; }

// Returns the contents of a resource section that will be loaded at the relative address `address`. It is a tree of
// directories with three levels (type, id and language), then an entry that locates each resource, and then their
// bytes.
std::string resource_section(const Resources& resources, std::size_t address) {
    constexpr std::size_t is_directory = 0x8000'0000, english = 0x409, data_entry_size = 16;
    const auto directory_size = [](std::size_t entries) { return 16 + 8 * entries; };
    const auto begin_directory = [](ByteWriter& out, std::size_t entries) {
        out.raw(std::string(14, '\0'));
        out.fixed(entries, 2);
    };
    const auto add_entry = [](ByteWriter& out, std::size_t id, std::size_t offset) {
        out.fixed(id, 4);
        out.fixed(offset, 4);
    };

    const std::size_t ids_at = directory_size(resources.size());
    std::size_t languages_at = ids_at, count = 0;
    for (const auto& [type, of_type] : resources) {
        languages_at += directory_size(of_type.size());
        count += of_type.size();
    }
    const std::size_t entries_at = languages_at + count * directory_size(1);
    const std::size_t data_at = entries_at + count * data_entry_size;

    ByteWriter types, ids, languages, entries;
    std::string data;
    begin_directory(types, resources.size());
    for (const auto& [type, of_type] : resources) {
        add_entry(types, static_cast<std::size_t>(type), is_directory | (ids_at + ids.bytes().size()));
        begin_directory(ids, of_type.size());
        for (const auto& [id, bytes] : of_type) {
            add_entry(ids, id, is_directory | (languages_at + languages.bytes().size()));
            begin_directory(languages, 1);
            add_entry(languages, english, entries_at + entries.bytes().size());
            add_entry(entries, address + data_at + data.size(), bytes.size());
            entries.fixed(0, 8);
            data += bytes;
            data.resize(round_up(data.size(), 8));
        }
    }
    for (const ByteWriter* part : {&ids, &languages, &entries}) types.raw(part->bytes());
    return data.insert(0, types.bytes());
}

// The file's size plus the sum of its 16-bit words, with each carry added back in.
std::size_t pe_checksum(std::string_view file) {
    std::size_t sum = 0;
    for (ByteReader words{file}; words.left() >= 2; sum = (sum & 0xffff) + (sum >> 16)) sum += words.u16();
    return sum + file.size();
}

}  // namespace

// The resources go into a new section after the last, so that no address in the program changes.
std::optional<std::string> with_resources(std::string_view program, const Resources& resources) {
    const auto number_at = [&](std::size_t at, int size = 4) {
        ByteReader reader{program};
        reader.skip(at);
        return static_cast<std::size_t>(reader.fixed(size));
    };
    constexpr std::size_t pe_signature = 0x4550, magic_of_64_bits = 0x20b, max_alignment = 65'536;
    const std::size_t header = number_at(0x3c), section_count = number_at(header + section_count_at, 2);
    const std::size_t sections = header + magic_at + number_at(header + optional_header_size_at, 2);
    const std::size_t new_section = sections + section_count * section_header_size;
    const std::size_t section_alignment = number_at(header + section_alignment_at);
    const std::size_t file_alignment = number_at(header + file_alignment_at);
    const std::size_t headers_size = number_at(header + headers_size_at);
    if (number_at(header) != pe_signature || number_at(header + magic_at, 2) != magic_of_64_bits ||
        section_alignment == 0 || file_alignment == 0 || file_alignment > max_alignment ||
        sections < header + certificate_table_at + 8 || new_section + section_header_size > headers_size)
        return std::nullopt;

    // Whatever follows the sections, which is a symbol table or a signature, is dropped.
    std::size_t end = headers_size;
    for (std::size_t at = sections; at < new_section; at += section_header_size)
        end = std::max(end, number_at(at + raw_pointer_at) + number_at(at + raw_size_at));
    if (end > program.size()) return std::nullopt;
    std::string file(program.substr(0, end));
    const auto set = [&](std::size_t at, std::size_t value, int size = 4) {
        for (int i = 0; i < size; ++i) file[at + static_cast<std::size_t>(i)] = static_cast<char>(value >> 8 * i);
    };
    set(header + symbol_table_at, 0, 8);
    set(header + certificate_table_at, 0, 8);

    // Tools that edit resources look for the section by name, so only the new one may have it.
    constexpr std::string_view name{".rsrc\0\0\0", 8};
    for (std::size_t at = sections; at < new_section; at += section_header_size) {
        if (program.substr(at, name.size()) == name) file.replace(at, name.size(), ".oldrsrc");
    }
    const std::size_t address = round_up(number_at(header + image_size_at), section_alignment);
    const std::string contents = resource_section(resources, address);
    const std::size_t raw_pointer = round_up(end, file_alignment), raw_size = round_up(contents.size(), file_alignment);
    file.resize(raw_pointer);
    file += contents;
    file.resize(raw_pointer + raw_size);

    constexpr std::size_t readable_data = 0x4000'0040;
    ByteWriter section;
    section.raw(name);
    for (const std::size_t field : {contents.size(), address, raw_size, raw_pointer}) section.fixed(field, 4);
    section.raw(std::string(12, '\0'));
    section.fixed(readable_data, 4);
    file.replace(new_section, section_header_size, section.bytes());
    set(header + section_count_at, section_count + 1, 2);
    set(header + image_size_at, round_up(address + contents.size(), section_alignment));
    set(header + resource_table_at, address);
    set(header + resource_table_at + 4, contents.size());
    set(header + checksum_at, 0);
    set(header + checksum_at, pe_checksum(file));
    return file;
}

}  // namespace bestiary::tools
