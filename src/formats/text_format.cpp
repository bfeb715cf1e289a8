#include "formats/text_format.hpp"

#include <sodium/utils.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include <pqc/core/typed_bytes.hpp>
#include <pqc/symmetric/sha3.hpp>

#include "formats/failure.hpp"

namespace pqc::formats {
namespace {

constexpr std::string_view plain_version = "1";
constexpr std::string_view protected_version = "2";
constexpr std::size_t line_length = 64;
constexpr std::size_t longest_field = 80;
constexpr std::size_t checksum_bytes = 9;
constexpr auto nowhere = std::string_view::npos;
constexpr int base64 = sodium_base64_VARIANT_ORIGINAL;

using Hash = symmetric::Sha3_256<arch::Portable>;

Buffer encode_base64(Bytes bytes) {
    Buffer text(sodium_base64_encoded_len(bytes.size(), base64));
    sodium_bin2base64(reinterpret_cast<char*>(text.data()), text.size(), bytes.data(), bytes.size(), base64);
    text.pop_back();  // the terminator
    return text;
}

Buffer decode_base64(std::string_view text) {
    Buffer bytes(text.size() + 1);  // libsodium takes no null pointer
    std::size_t size = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, &size, nullptr, base64) != 0) {
        throw Failure("is damaged or truncated: its data is not valid Base64");
    }
    bytes.resize(size);
    return bytes;
}

std::string marker(std::string_view edge, Kind kind) {
    std::string name(name_of(kind));
    for (char& letter : name) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return "-----" + std::string(edge) + " PQC " + name + "-----";
}

// Drops all that mail, editors and other encodings add: white space, quoting marks, and bytes outside visible ASCII.
// The format gives none of them a meaning, and the checksum shows if one stood in for something else.
Buffer significant(Bytes text) {
    Buffer kept;
    std::ranges::copy_if(text, std::back_inserter(kept),
                         [](std::uint8_t c) { return c > ' ' && c <= '~' && c != '>'; });
    return kept;
}

std::string bare_marker(std::string_view edge, Kind kind) {
    return std::string(as_text(significant(bytes_of(marker(edge, kind)))));
}

Buffer checksum_of(const Block& block) {
    Hash hash;
    hash.absorb(heading_of(block));
    hash.absorb(block.bytes);
    const auto digest = hash.finish();
    return encode_base64(Bytes(digest).first(checksum_bytes));
}

Failure altered(std::string_view field) { return Failure("is damaged: its ", field, " line is missing or altered"); }

std::string_view take_field(std::string_view& body, std::string_view name) {
    const std::size_t end = body.substr(0, longest_field).find(';');
    if (!body.starts_with(std::string(name) + ":") || end == nowhere) throw altered(name);
    const std::string_view value = body.substr(0, end).substr(name.size() + 1);
    body.remove_prefix(end + 1);
    return value;
}

std::uint64_t take_cost(std::string_view& body, std::string_view name, std::uint64_t least, std::uint64_t most) {
    const std::string_view digits = take_field(body, name);
    std::uint64_t cost = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), cost);
    if (cost < least || cost > most || digits != std::to_string(cost)) {
        throw Failure("asks for an unreasonable cost: its ", name, " is ", digits, ", and must be from ",
                      std::to_string(least), " to ", std::to_string(most));
    }
    return cost;
}

Protection take_protection(std::string_view& body) {
    const std::string_view fingerprint = take_field(body, "Fingerprint");
    if (fingerprint.size() != 2 * Hash::digest_bytes || fingerprint.find_first_not_of("0123456789abcdef") != nowhere) {
        throw altered("Fingerprint");
    }
    return {std::string(fingerprint), take_cost(body, "Argon2id-Passes", 1, Protection::most_passes),
            take_cost(body, "Argon2id-MiB", Protection::least_mebibytes, Protection::most_mebibytes)};
}

Block read_body(std::string_view body, Kind kind) {
    const std::string_view version = take_field(body, "Format");
    const bool is_protected = kind == Kind::SecretKey && version == protected_version;
    if (version != plain_version && !is_protected) {
        throw Failure("has format version ", version, ", which this pqc does not know for a ", name_of(kind),
                      "; a newer pqc may");
    }
    Block block{kind, std::string(take_field(body, "Algorithm")), {}};
    const Bytes checksum = bytes_of(take_field(body, "Checksum"));
    if (is_protected) block.protection = take_protection(body);
    block.bytes = decode_base64(body);
    if (!same_secret(checksum, checksum_of(block)))
        throw Failure("is damaged or truncated: its checksum does not match");
    return block;
}

// What follows a BEGIN line, up to its END line or else to the next BEGIN line of any kind.
struct Section {
    std::string_view body;
    bool ended;
};

std::vector<Section> sections_of(std::string_view text, Kind kind) {
    const std::string begin = bare_marker("BEGIN", kind);
    const std::string end = bare_marker("END", kind);
    std::vector<Section> sections;
    // One step at a time: a quotation that lacks its last dashes borrows those of the next line.
    for (std::size_t at = text.find(begin); at != nowhere; at = text.find(begin, at + 1)) {
        std::string_view body = text.substr(0, text.find("-----BEGINPQC", at + 1)).substr(at);
        body.remove_prefix(std::min(begin.size(), body.size()));
        const std::size_t size = body.find(end);
        sections.push_back({body.substr(0, size), size != nowhere});
    }
    return sections;
}

// Prose may quote the marker lines. A block, even a damaged one, also has its first two fields or its checksum.
bool is_block(const Section& section) {
    const std::string_view head = section.body.substr(0, 3 * longest_field);
    if (head.starts_with("Format:") && head.substr(head.find(';') + 1).starts_with("Algorithm:")) return true;
    constexpr std::string_view field = "Checksum:";
    const std::size_t at = head.find(field);
    return at != nowhere && head.find(';', at) == at + field.size() + checksum_bytes / 3 * 4;
}

Block read_section(const Section& section, Kind kind) {
    if (!section.ended) throw Failure("is truncated: the line ", marker("END", kind), " is missing");
    return read_body(section.body, kind);
}

void require_no_other_kind(std::string_view text, Kind wanted) {
    for (const Kind kind : kinds) {
        if (std::ranges::any_of(sections_of(text, kind), is_block)) {
            throw Failure("holds a ", name_of(kind), ", but a ", name_of(wanted), " is needed");
        }
    }
}

Failure explain_absence(std::string_view text, Kind wanted, std::string_view advice) {
    if (text.empty()) return Failure("is empty");
    if (text.find(bare_marker("END", wanted)) != nowhere) {
        return Failure("is truncated or damaged: the line ", marker("BEGIN", wanted), " is missing");
    }
    return Failure("is truncated or no pqc ", name_of(wanted), " file: it lacks the line ", marker("BEGIN", wanted),
                   advice);
}

}  // namespace

std::string_view name_of(Kind kind) {
    constexpr std::array names = {"public key", "secret key", "signature", "ciphertext", "shared secret"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view version_of(const Block& block) { return block.protection ? protected_version : plain_version; }

std::string heading_of(const Block& block) {
    std::string heading = "pqc;";
    const auto add = [&](const auto&... fields) { (heading.append(fields).push_back(';'), ...); };
    add(version_of(block), name_of(block.kind), block.algorithm);
    if (const auto& stated = block.protection) {
        add(stated->fingerprint, std::to_string(stated->passes), std::to_string(stated->mebibytes));
    }
    return heading;
}

std::string fingerprint_of(std::string_view algorithm, Bytes public_key) {
    Hash hash;
    hash.absorb("pqc;fingerprint;" + std::string(algorithm) + ";");
    hash.absorb(public_key);
    const auto digest = hash.finish();
    std::array<char, 2 * Hash::digest_bytes + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), digest.data(), digest.size());
}

Buffer write_text(const Block& block) {
    Buffer text;
    const auto line = [&](const auto&... parts) {
        (std::ranges::copy(bytes_of(parts), std::back_inserter(text)), ...);
        text.push_back('\n');
    };
    line(marker("BEGIN", block.kind));
    line("Format: ", version_of(block), ";");
    line("Algorithm: ", block.algorithm, ";");
    line("Checksum: ", as_text(checksum_of(block)), ";");
    if (const auto& stated = block.protection) {
        line("Fingerprint: ", stated->fingerprint, ";");
        line("Argon2id-Passes: ", std::to_string(stated->passes), ";");
        line("Argon2id-MiB: ", std::to_string(stated->mebibytes), ";");
    }
    line();
    const Buffer digits = encode_base64(block.bytes);
    for (std::size_t at = 0; at < digits.size(); at += line_length) line(as_text(digits).substr(at, line_length));
    line(marker("END", block.kind));
    return text;
}

Block read_text(Bytes text, Kind kind, std::string_view bare_bytes_advice) {
    const Buffer kept = significant(text);
    const std::vector<Section> sections = sections_of(as_text(kept), kind);
    std::optional<Block> found;
    for (const Section& section : sections) {
        if (!is_block(section)) continue;
        Block block = read_section(section, kind);
        // A reply that quotes a key repeats it, checksum and all.
        if (found && checksum_of(*found) != checksum_of(block)) {
            throw Failure("holds more than one ", name_of(kind), "; keep only the one that you mean");
        }
        found = std::move(block);
    }
    if (found) return std::move(*found);
    require_no_other_kind(as_text(kept), kind);
    if (sections.empty()) throw explain_absence(as_text(kept), kind, bare_bytes_advice);
    // The longest is likeliest to be the remains of a block, and reading it names the damage.
    return read_section(std::ranges::max(sections, {}, [](const Section& s) { return s.body.size(); }), kind);
}

bool holds_only(Bytes text, const Block& block) {
    return same_secret(significant(text), significant(write_text(block)));
}

bool mentions(Bytes text, Kind kind) { return as_text(significant(text)).find(bare_marker("BEGIN", kind)) != nowhere; }

std::vector<Kind> kinds_in(Bytes text) {
    const Buffer kept = significant(text);
    std::vector<Kind> found;
    for (const Kind kind : kinds) {
        if (std::ranges::any_of(sections_of(as_text(kept), kind), is_block)) found.push_back(kind);
    }
    return found;
}

}  // namespace pqc::formats
