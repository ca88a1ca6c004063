"""Makes and reads Windows programs, from the specification and with none of the engine's code."""
import struct

HEADER = 0x80


def made_up_program():
    """A 64-bit program with one section of resources, followed by a signature."""
    file = bytearray(0x600)
    file[:2] = b"MZ"
    struct.pack_into("<I", file, 0x3c, HEADER)
    struct.pack_into("<4sHH12xH2xH", file, HEADER, b"PE", 0x8664, 1, 240, 0x20b)
    struct.pack_into("<II16xII", file, HEADER + 56, 0x1000, 0x200, 0x2000, 0x400)
    struct.pack_into("<II", file, HEADER + 168, len(file), 9)
    struct.pack_into("<8sIIII", file, HEADER + 264, b".rsrc", 0x10, 0x1000, 0x200, 0x400)
    return bytes(file) + b"signature"


def header_field(file, offset, form="<I"):
    return struct.unpack_from(form, file, struct.unpack_from("<I", file, 0x3c)[0] + offset)[0]


def opens_a_console(file):
    return header_field(file, 92, "<H") == 3


def resources(file):
    """The bytes of each resource, by (type, id)."""
    address = header_field(file, 152)
    first = 24 + header_field(file, 20, "<H")
    (start,) = (header_field(file, at + 20) for at in range(first, first + 40 * header_field(file, 6, "<H"), 40)
                if header_field(file, at + 12) == address)

    def entries(offset):
        at = start + (offset & 0x7fffffff)
        return struct.iter_unpack("<II", file[at + 16:at + 16 + 8 * sum(struct.unpack_from("<HH", file, at + 12))])

    found = {}
    for kind, ids in entries(0):
        for number, languages in entries(ids):
            ((_, entry),) = entries(languages)
            data, size = struct.unpack_from("<II", file, start + entry)
            found[kind, number] = file[start + data - address:][:size]
    return found


def version_texts(node):
    """The texts of a version resource, by key."""
    def aligned(at):
        return (at + 3) // 4 * 4

    length, value_length, is_text = struct.unpack_from("<HHH", node)
    key = node[6:length].decode("utf-16-le", "replace").split("\0")[0]
    at = aligned(8 + 2 * len(key))
    if is_text and value_length:
        return {key: node[at:at + 2 * value_length - 2].decode("utf-16-le")}
    texts = {}
    while (at := aligned(at + value_length)) < length:
        texts |= version_texts(node[at:])
        (value_length,) = struct.unpack_from("<H", node, at)
    return texts
