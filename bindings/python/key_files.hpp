// Keys as the text that the command reads and writes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/passphrase_text.hpp"
#include "formats/stored_value.hpp"
#include "formats/text_format.hpp"
#include "keys.hpp"

namespace pqc::python {

inline void require_small(Bytes text, std::string_view name) {
    if (text.size() > formats::small_file_limit)
        throw formats::Failure(name, " is too large: over ", std::to_string(formats::small_file_limit), " bytes");
}

inline Buffer passphrase_from(nb::handle object) {
    const View given(object);
    require_small(given.bytes(), "the passphrase");
    return formats::passphrase_in(given.bytes(), "the passphrase");
}

// Read in two steps, so that Python can first look at the algorithm and at whether a passphrase is needed.
class KeyFile {
public:
    KeyFile(nb::handle text, bool secret, std::string_view name) : name_(name) {
        const View given(text);
        require_small(given.bytes(), name);
        const auto kind = secret ? formats::Kind::SecretKey : formats::Kind::PublicKey;
        try {
            block_ =
                without_gil([&] { return formats::read_text(given.bytes(), kind, " (bare bytes need from_bytes)"); });
        } catch (const formats::Failure& failure) {
            throw formats::Failure(name, " ", failure.what());
        }
    }

    [[nodiscard]] std::string_view algorithm() const { return block_.algorithm; }
    [[nodiscard]] bool is_protected() const { return block_.protection.has_value(); }

    [[nodiscard]] PublicKey public_key() const { return {&fitting_algorithm(), block_.bytes}; }

    [[nodiscard]] SecretKey secret_key(nb::handle passphrase) const {
        const AnyAlgorithm& of = fitting_algorithm();
        if (!is_protected()) return {of, block_.bytes};
        const Buffer given = passphrase_from(passphrase);
        return {of, without_gil([&] { return formats::open_protected(block_, given, name_); }).bytes};
    }

private:
    [[nodiscard]] const AnyAlgorithm& fitting_algorithm() const {
        const AnyAlgorithm& of = algorithm_named(block_.algorithm);
        formats::require_length(block_, of, name_);
        return of;
    }

    std::string name_;
    formats::Block block_;
};

inline nb::bytes public_text(const PublicKey& key) {
    return to_python(formats::write_text({formats::Kind::PublicKey, std::string(key.algorithm->name()), key.bytes}));
}

inline nb::bytes secret_text(const SecretKey& key, nb::handle passphrase) {
    const formats::Block block{formats::Kind::SecretKey, std::string(key.algorithm().name()), key.bytes};
    if (passphrase.is_none()) return to_python(formats::write_text(block));
    const Buffer given = passphrase_from(passphrase);
    return to_python(without_gil([&] { return formats::protected_text(block, key.public_key.bytes, given, 0); }));
}

inline std::string fingerprint(const PublicKey& key) {
    return formats::fingerprint_of(key.algorithm->name(), key.bytes);
}

}  // namespace pqc::python
