// The subcommands that make and check signatures.
#include <array>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "algorithms.hpp"
#include "basics.hpp"
#include "commands.hpp"
#include "each_file.hpp"
#include "input.hpp"
#include "place.hpp"

namespace pqc::command {
namespace {

std::optional<Context> context_of(const Options& options) {
    if (!options.context) return std::nullopt;
    if (options.context->size() > Context::limit) require(Error::ContextTooLong, "--context");
    return Context(*options.context);
}

// Signing again may replace the earlier signature, but nothing else. Bare bytes tell only by their name and size.
bool holds_only_a_signature(const std::string& path, const Options& options, const Value& blank) {
    const Place place = locate_output(path);
    if (!place.is(S_IFREG) || place.descriptor) return false;
    if (options.encoding.raw) {
        return place.target.native().ends_with(".sig") && std::cmp_equal(place.facts->st_size, blank.bytes.size());
    }
    try {
        const Buffer text = read_small_file(path);
        return text == write_text(read_text(text, Kind::Signature));
    } catch (const Failure&) {
        return false;
    }
}

// Such a name has no FILE.sig beside it.
bool names_a_descriptor(const std::string& path) {
    const bool of_the_system = path == standard_stream || path.starts_with("/dev/") || path.starts_with("/proc/");
    return of_the_system && locate_input(path).descriptor;
}

std::string signature_path(const std::string& file, const Options& options) {
    return options.signature.empty() ? file + ".sig" : options.signature;
}

void require_separate_inputs(const std::vector<std::string>& files, const Options& options) {
    std::vector<std::string> paths{options.key};
    for (const std::string& file : files) {
        if (options.signature.empty() && names_a_descriptor(file)) {
            throw Failure("name the signed file, or for ", describe_input(file), " name the signature with -s");
        }
        paths.push_back(file);
        paths.push_back(signature_path(file, options));
    }
    require_separate(those_present(paths), {});
}

Exit verify_file(const std::string& file, const Value& key, const std::optional<Context>& context,
                 const Options& options) {
    const std::string name = locate_input(file).name;
    const Value signature = load_for(key, signature_path(file, options), Kind::Signature, options.encoding);
    AnyVerifier verifier;
    Status status = context ? verifier.start(*key.algorithm, key.bytes, signature.bytes, *context)
                            : verifier.start(*key.algorithm, key.bytes, signature.bytes);
    if (status) {
        stream_file(file, [&](Bytes piece) { verifier.update(piece); });
        status = verifier.finish();
    }
    if (status == Error::InvalidSignature) {
        complain(name + ": " + std::string(status.message()) + (context ? ", in this context" : ""));
        return Exit::InvalidSignature;
    }
    require_with_key(status, "verify", options.key);
    std::puts(printable(name + ": good signature " + name_and_standing(*key.algorithm)).c_str());
    return Exit::Success;
}

}  // namespace

Exit sign(const Options& options) {
    const auto context = context_of(options);
    std::string path = options.output;
    if (path.empty()) path = names_a_descriptor(options.input) ? std::string(standard_stream) : options.input + ".sig";
    require_separate({options.key, options.input, options.encoding.passphrase_file}, {path});
    const Value key = load_key(options.key, Kind::SecretKey, Kind::Signature, options.encoding);
    Value signature(*key.algorithm, Kind::Signature);
    const auto output = [&] {
        return to_output(signature, path, options.force || holds_only_a_signature(path, options, signature),
                         options.encoding);
    };
    require_writable(output());

    AnySigner signer;
    require_with_key(
        context ? signer.start(*key.algorithm, key.bytes, *context) : signer.start(*key.algorithm, key.bytes), "sign",
        options.key);
    stream_file(options.input, [&](Bytes piece) { signer.update(piece); });
    require_with_key(signer.finish(signature.bytes), "sign", options.key);
    write_files(std::array{output()});
    return Exit::Success;
}

Exit verify(const Options& options) {
    const auto context = context_of(options);
    const std::vector<std::string> files = options.inputs_or_standard();
    if (files.size() > 1 && !options.signature.empty()) {
        throw Failure("-s names the signature of one file; for several, each must have its FILE.sig");
    }
    require_separate_inputs(files, options);
    const Value key = load_key(options.key, Kind::PublicKey, Kind::Signature, options.encoding);
    return for_each_file(files, [&](const std::string& file) { return verify_file(file, key, context, options); });
}

}  // namespace pqc::command
