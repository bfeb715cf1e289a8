// Fuzzes the command's reader of passphrases.
#include "formats/passphrase_text.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "edits.hpp"
#include "formats/failure.hpp"

namespace {

using namespace pqc::formats;
using pqc::test::expect;

std::optional<Buffer> try_to_read(Bytes text) {
    try {
        return passphrase_in(text, "file");
    } catch (const Failure&) {
        return std::nullopt;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto passphrase = try_to_read({data, size});
    if (!passphrase) return 0;
    expect(!passphrase->empty() && passphrase->size() <= longest_passphrase, "its length is within the limits");
    expect(try_to_read(*passphrase) == passphrase, "typing what a file holds gives the same passphrase");

    Buffer notepad = {0xef, 0xbb, 0xbf};
    Buffer utf16 = {0xff, 0xfe};
    for (const std::uint8_t byte : *passphrase) {
        notepad.push_back(byte);
        utf16.insert(utf16.end(), {byte, 0});
    }
    notepad.insert(notepad.end(), {' ', '\r', '\n'});
    expect(try_to_read(notepad) == passphrase, "a byte-order mark and a line ending change nothing");
    if (std::ranges::max(*passphrase) < 0x80) expect(try_to_read(utf16) == passphrase, "UTF-16 changes nothing");
    return 0;
}
