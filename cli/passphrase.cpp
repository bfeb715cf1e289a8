#include "passphrase.hpp"

#include <fcntl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <optional>

#include <pqc/core/typed_bytes.hpp>

#include "basics.hpp"
#include "descriptor.hpp"
#include "formats/passphrase_text.hpp"
#include "input.hpp"
#include "place.hpp"
#include "process.hpp"

namespace pqc::command {
namespace {

constexpr std::size_t text_limit = 4096;

Failure terminal_failure() { return Failure("cannot read the passphrase from the terminal: ", std::strerror(errno)); }

// Turns the echo off for as long as it lives. Signals wait until it is back on.
class HiddenTyping {
public:
    explicit HiddenTyping(int terminal) : terminal_(terminal) {
        if (tcgetattr(terminal_, &before_) != 0) throw terminal_failure();
        termios hidden = before_;
        hidden.c_lflag = (hidden.c_lflag | ICANON | ISIG) & ~static_cast<tcflag_t>(ECHO | ECHONL);
        hidden.c_iflag |= ICRNL;
        if (tcsetattr(terminal_, TCSANOW, &hidden) != 0) throw terminal_failure();
    }
    HiddenTyping(const HiddenTyping&) = delete;
    HiddenTyping& operator=(const HiddenTyping&) = delete;

    ~HiddenTyping() {
        if (!finished_) tcflush(terminal_, TCIFLUSH);  // half a passphrase must not reach the shell
        tcsetattr(terminal_, TCSANOW, &before_);
        write_all(terminal_, bytes_of("\n"));
    }

    // Empty if the user suspends the command.
    std::optional<Buffer> read_line() {
        Buffer line(text_limit);
        std::size_t size = 0;
        while (!finished_ && size < line.size()) {
            signals_.require_none_fatal();
            if (signals_.is_waiting(SIGTSTP)) return std::nullopt;
            if (!has_input_soon()) continue;
            const ssize_t count = read(terminal_, &line[size], line.size() - size);
            if (count < 0) throw terminal_failure();
            if (count == 0) throw Failure("no passphrase was entered");
            size += static_cast<std::size_t>(count);
            finished_ = line[size - 1] == '\n';
        }
        line.resize(size);
        return line;
    }

private:
    // On macOS, poll does not work with terminals.
    [[nodiscard]] bool has_input_soon() const {
        fd_set wanted;
        FD_ZERO(&wanted);
        FD_SET(terminal_, &wanted);
        timeval patience = {0, 50'000};
        const int ready = select(terminal_ + 1, &wanted, nullptr, nullptr, &patience);
        if (ready < 0 && errno != EINTR) throw terminal_failure();
        return ready > 0;
    }

    HeldSignals signals_;
    int terminal_;
    termios before_ = {};
    bool finished_ = false;
};

Descriptor open_terminal(const std::string& key_name, const char* file_option) {
    Descriptor terminal(open("/dev/tty", O_RDWR | O_NOCTTY));
    if (!terminal.is_open() || terminal.number() >= FD_SETSIZE) {
        throw Failure("there is no terminal to ask for the passphrase of ", key_name, "; use ", file_option);
    }
    return terminal;
}

Buffer ask(const Descriptor& terminal, const std::string& question) {
    const std::string prompt = printable(question);
    while (true) {
        tcdrain(terminal.number());  // a background job stops here, before it changes the shell's terminal
        HiddenTyping typing(terminal.number());
        write_all(terminal.number(), bytes_of(prompt));
        if (const auto line = typing.read_line()) return passphrase_in(*line, "the passphrase");
    }
}

Buffer read_passphrase(const std::string& file) {
    const std::string name = describe_input(file);
    const auto text = read_at_most(file, text_limit);
    if (!text) throw Failure(name, " is too large for a passphrase: over ", std::to_string(text_limit), " bytes");
    return passphrase_in(*text, "the passphrase in " + name);
}

}  // namespace

Buffer current_passphrase(const std::string& file, const std::string& key_name) {
    if (!file.empty()) return read_passphrase(file);
    return ask(open_terminal(key_name, "--passphrase-file"), "Passphrase for " + key_name + ": ");
}

Buffer new_passphrase(const std::string& file, const std::string& key_name, const char* file_option) {
    if (!file.empty()) return read_passphrase(file);
    const Descriptor terminal = open_terminal(key_name, file_option);
    Buffer passphrase = ask(terminal, "New passphrase for " + key_name + ": ");
    if (!same_secret(passphrase, ask(terminal, "The same passphrase again: ")))
        throw Failure("the two passphrases differ");
    return passphrase;
}

}  // namespace pqc::command
