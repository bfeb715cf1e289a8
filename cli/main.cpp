// The pqc command's arguments. docs/guide/command.md is its manual.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "basics.hpp"
#include "commands.hpp"
#include "process.hpp"

namespace pqc::command {
namespace {

class Arguments {
public:
    Arguments() {
        app_.set_version_flag("--version", "pqc " PQC_COMMAND_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Exit status: 0 for success, 1 for an invalid signature, 2 for any other error.");
        add_encoding(app_, "");

        add("list", "List the algorithms, with their standing and sizes in bytes", list)
            .add_option("PATTERN", options_.patterns, "Names, or patterns such as 'hqc-*'");

        CLI::App& generate = add_with_files("keygen", "Make a key pair", keygen);
        generate.add_option("ALGORITHM", options_.encoding.algorithm, "Such as x25519-hqc-1-v5.1 or snova-i-k")
            ->excludes("--algorithm");
        add_output(generate, "NAME", "Writes NAME.key and NAME.pub")->required();
        generate.add_flag("--passphrase", options_.ask_passphrase, "Ask for a passphrase to protect the secret key");
        add_new_passphrase(generate, "--passphrase-file");

        CLI::App& encrypting = add_with_files("encrypt", "Encrypt a file for a key's owner", encrypt);
        add_public_key(encrypting);
        encrypting.add_option("FILE", options_.input, "What to encrypt; - or none for standard input");
        add_output(encrypting, "FILE", "In place of standard output");

        CLI::App& decrypting = add_with_files("decrypt", "Decrypt a file", decrypt);
        add_secret_key(decrypting, "FILE", "What to decrypt; - or none for standard input");
        add_output(decrypting, "FILE", "In place of standard output");

        CLI::App& signing = add_with_files("sign", "Sign a file", sign);
        add_secret_key(signing, "FILE", "What to sign; - or none for standard input");
        add_output(signing, "FILE", "In place of FILE.sig, or of standard output for standard input");
        add_context(signing);

        CLI::App& verifying = add_with_files("verify", "Check the signatures of files", verify);
        add_public_key(verifying);
        verifying.add_option("FILE", options_.inputs, "What was signed; - or none for standard input");
        verifying.add_option("-s,--signature", options_.signature, "In place of FILE.sig, for one file")
            ->type_name("FILE");
        add_context(verifying);

        CLI::App& sending =
            add_with_files("encaps", "Make a shared secret, and a ciphertext for the key's owner", encaps);
        add_public_key(sending);
        add_output(sending, "NAME", "Writes NAME.ct, to send, and NAME.ss, the secret to keep")->required();

        CLI::App& receiving = add_with_files("decaps", "Recover the shared secret from a ciphertext", decaps);
        add_secret_key(receiving, "CIPHERTEXT", "A .ct file; - or none for standard input");
        add_output(receiving, "FILE", "In place of standard output");

        CLI::App& deriving = add_with_files("public", "Write the public key of a secret key", write_public_key);
        add_secret_key(deriving);
        add_output(deriving, "FILE", "In place of standard output");

        add_passphrase();
        add_convert();

        CLI::App& inspecting = add_with_files("inspect", "Say what files are, with each key's fingerprint", inspect);
        inspecting.add_option("FILE", options_.inputs, "Any file that pqc writes; - or none for standard input");
        add_kind(inspecting);
        add_passphrase_file(inspecting);

        CLI::App& timing = add("speed", "Time algorithms on this machine", speed);
        timing.add_option("PATTERN", options_.patterns, "Names or patterns; by default the first of each scheme");
        timing.add_option("--seconds", options_.seconds, "For each operation")->check(CLI::Range(0.0, 60.0));
    }

    Exit run(std::vector<std::string> words) {
        check_words(words);
        std::ranges::reverse(words);  // as CLI11 takes them
        try {
            app_.parse(std::move(words));
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return Exit::Success;
        } catch (const CLI::ParseError& error) {
            throw Failure(error.what(), "; see --help");
        }
        if (chosen_ != nullptr) return chosen_(options_);
        std::fputs(app_.help().c_str(), stderr);
        return Exit::Error;
    }

private:
    using Command = Exit (*)(const Options&);

    // The option of that name in any subcommand, or null.
    [[nodiscard]] const CLI::Option* option_named(const std::string& word) const {
        if (!word.starts_with('-')) return nullptr;
        for (const CLI::App* subcommand : app_.get_subcommands({})) {
            if (const CLI::Option* option = subcommand->get_option_no_throw(word)) return option;
        }
        return nullptr;
    }

    void require_subcommand(const std::string& word) const {
        std::string names;
        for (const CLI::App* subcommand : app_.get_subcommands({})) {
            if (subcommand->check_name(word)) return;
            names += (names.empty() ? "" : ", ") + subcommand->get_name();
        }
        throw Failure("unknown subcommand '", word, "'; the subcommands are ", names);
    }

    // Where it takes many values, CLI11 would read a file's name such as [a,b] as a list.
    static void keep_name_whole(std::string& word, const std::string& subcommand) {
        const bool takes_many = subcommand == "verify" || subcommand == "inspect";
        if (takes_many && word.starts_with('[') && word.ends_with(']')) word = "./" + word;
    }

    // An unset shell variable leaves an empty word or none. CLI11 would use the default, or the next option, instead.
    void check_words(std::vector<std::string>& words) const {
        std::string subcommand;
        bool options_ended = false;
        for (auto word = words.begin(); word != words.end(); ++word) {
            if (word->empty()) throw Failure("an argument is empty; is a shell variable unset?");
            if (options_ended || !word->starts_with('-')) {
                if (subcommand.empty()) {
                    require_subcommand(*word);
                    subcommand = *word;
                }
                keep_name_whole(*word, subcommand);
                continue;
            }
            options_ended = *word == "--";
            const std::string name = word->substr(0, word->find('='));
            const CLI::Option* const option = option_named(name);
            if (option == nullptr) continue;
            const bool takes_next = *word == name && option->get_items_expected_max() > 0 && word + 1 != words.end();
            if (takes_next) ++word;
            if (takes_next ? word->empty() : *word == name + "=") {
                throw Failure("the value of ", name, " is empty; is a shell variable unset?");
            }
            if (takes_next && option_named(*word) != nullptr) {
                throw Failure(name, " needs a value, but the option ", *word, " follows; is a shell variable unset?");
            }
        }
    }

    CLI::App& add(const char* name, const char* purpose, Command command) {
        return *app_.add_subcommand(name, purpose)->callback([this, command] { chosen_ = command; });
    }

    CLI::App& add_with_files(const char* name, const char* purpose, Command command) {
        CLI::App& subcommand = add(name, purpose, command);
        add_encoding(subcommand, "Options");
        return subcommand;
    }

    // They may also come before the subcommand, where the empty group hides them from the help.
    void add_encoding(CLI::App& app, const char* group) {
        app.add_flag("--raw", options_.encoding.raw, "Files are bare bytes, as other libraries use")->group(group);
        add_algorithm(app, group);
    }

    void add_algorithm(CLI::App& app, const char* group) {
        app.add_option("-a,--algorithm", options_.encoding.algorithm, "That of bare bytes, or the one to insist on")
            ->type_name("NAME")
            ->group(group);
    }

    void add_context(CLI::App& app) {
        const auto set = [this](const std::string& text) { options_.context = text; };
        CLI::Option* const text =
            app.add_option_function<std::string>("--context", set, "What the signature is for, in at most 255 bytes");
        app.add_flag_callback(
               "--empty-context", [set] { set({}); }, "A context of no bytes, which differs from none")
            ->excludes(text);
    }

    void add_kind(CLI::App& app) {
        std::vector<std::string> names;
        names.reserve(kinds.size());
        for (const Kind kind : kinds) names.push_back(option_for(kind));
        const auto set = [this](const std::string& name) {
            options_.kind = *std::ranges::find(kinds, name, option_for);
        };
        app.add_option_function<std::string>("--kind", set, "Where the file leaves a doubt")
            ->check(CLI::IsMember(names));
    }

    void add_passphrase_file(CLI::App& app) {
        app.add_option("--passphrase-file", options_.encoding.passphrase_file, "Holds the secret key's passphrase")
            ->type_name("FILE");
    }

    void add_new_passphrase(CLI::App& app, const char* file_option) {
        app.add_option(file_option, options_.new_passphrase_file, "Holds the passphrase to protect the key with")
            ->type_name("FILE");
        app.add_option("--passphrase-memory", options_.passphrase_mebibytes, "What each guess costs; by default 256")
            ->type_name("MIB")
            ->check(CLI::Range(Protection::least_mebibytes, Protection::most_mebibytes));
    }

    void add_passphrase() {
        CLI::App& app = add("passphrase", "Add, change or remove a secret key's passphrase", change_passphrase);
        add_secret_key(app);
        add_new_passphrase(app, "--new-passphrase-file");
        app.add_flag("--remove", options_.remove_passphrase, "Leave the key unprotected")
            ->excludes("--new-passphrase-file");
        add_output(app, "FILE", "In place of changing the key's own file");
    }

    void add_convert() {
        CLI::App& app = add("convert", "Turn a key or other value from text into bare bytes, or back", convert);
        app.add_option("--to", options_.to, "The form to write")->check(CLI::IsMember({"raw", "text"}))->required();
        app.add_option("FILE", options_.input, "A value in the other form; - or none for standard input");
        add_kind(app);
        add_passphrase_file(app);
        add_algorithm(app, "Options");
        add_output(app, "FILE", "In place of standard output");
    }

    void add_public_key(CLI::App& app) {
        app.add_option("-p,--public-key", options_.key, "A .pub file")->type_name("FILE")->required();
    }

    void add_secret_key(CLI::App& app) {
        app.add_option("-k,--key", options_.key, "A .key file")->type_name("FILE")->required();
        add_passphrase_file(app);
    }

    void add_secret_key(CLI::App& app, const char* input, const char* purpose) {
        add_secret_key(app);
        app.add_option(input, options_.input, purpose);
    }

    CLI::Option* add_output(CLI::App& app, const char* type, const char* purpose) {
        app.add_flag("-f,--force", options_.force, "Replace files that exist");
        return app.add_option("-o,--output", options_.output, purpose)->type_name(type);
    }

    CLI::App app_{"Post-quantum encryption and key exchange (HQC) and signatures (SNOVA, PERK)", "pqc"};
    Options options_;
    Command chosen_ = nullptr;
};

bool memory_ran_out = false;

void report_out_of_memory() { std::fputs("pqc: out of memory\n", stderr); }

// Memory may run out where nothing can catch it: while CLI11's globals are made, or with no room for the exception.
[[gnu::constructor(101)]] void watch_memory() {
    std::set_new_handler([] {
        memory_ran_out = true;
        throw std::bad_alloc();
    });
    std::set_terminate([] {
        if (!memory_ran_out) std::abort();
        report_out_of_memory();
        std::_Exit(static_cast<int>(Exit::Error));
    });
}

Exit run(int count, char** words) {
    try {
        prepare_process();
        const Exit status = Arguments().run({words + std::min(count, 1), words + count});
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Failure("cannot write standard output");
        return status;
    } catch (const std::bad_alloc&) {
        report_out_of_memory();
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return Exit::Error;
}

}  // namespace
}  // namespace pqc::command

int main(int count, char** words) { return static_cast<int>(pqc::command::run(count, words)); }
