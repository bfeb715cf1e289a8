#include "formats/passphrase_text.hpp"

#include <iconv.h>

#include <cstdint>
#include <string>

#include "formats/failure.hpp"
#include "formats/printable.hpp"

namespace pqc::formats {
namespace {

Buffer from_utf16(Buffer text, std::string_view name) {
    Buffer converted(2 * text.size());
    char* from = reinterpret_cast<char*>(text.data());
    char* to = reinterpret_cast<char*>(converted.data());
    std::size_t unread = text.size();
    std::size_t room = converted.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) != -1) {
        iconv(converter, &from, &unread, &to, &room);
        iconv_close(converter);
    }
    if (unread != 0) throw Failure(name, " cannot be read as UTF-16; save it as UTF-8");
    converted.resize(converted.size() - room);
    return converted;
}

}  // namespace

Buffer passphrase_in(Bytes text, std::string_view name) {
    Buffer decoded(text.begin(), text.end());
    if (as_text(text).starts_with("\xff\xfe") || as_text(text).starts_with("\xfe\xff"))
        decoded = from_utf16(decoded, name);
    std::string_view line = as_text(decoded);
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());

    constexpr std::string_view space = " \t\r\n";
    line = line.substr(0, line.find_last_not_of(space) + 1);
    if (line.empty()) throw Failure(name, " is empty");
    line.remove_prefix(line.find_first_not_of(space));

    // Taking a part, as of random bytes up to a chance line break, would silently weaken the passphrase.
    const std::string_view first = line.substr(0, line.find_first_of("\r\n"));
    if (!is_printable(first)) throw Failure(name, " is not UTF-8 text, or has a control or invisible character");
    if (first.size() != line.size()) throw Failure(name, " has more than one line; keep only the passphrase");
    if (line.size() > longest_passphrase)
        throw Failure(name, " is too long: over ", std::to_string(longest_passphrase), " bytes");
    return {line.begin(), line.end()};
}

}  // namespace pqc::formats
