#include "process.hpp"

#include <fcntl.h>
#include <sodium/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstring>

#include "basics.hpp"

namespace pqc::command {
namespace {

bool ends_the_process(int signal) {
    constexpr std::array harmless = {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH,
#ifdef __APPLE__
                                     SIGINFO, SIGIO
#endif
    };
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    return action.sa_handler != SIG_IGN && std::ranges::count(harmless, signal) == 0;
}

std::array<char, PATH_MAX> doomed_path{};

void remove_and_end(int signal) {
    unlink(doomed_path.data());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void prepare_process() {
    // A closed pipe or a full quota is then an error like any other.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // A core file would be a copy of the secret key.
    const rlimit nothing = {0, 0};
    setrlimit(RLIMIT_CORE, &nothing);
    // A key file must not get a closed stream's number, and with it the messages. Using the stream still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0) {
            throw Failure("cannot open /dev/null: ", std::strerror(errno));
        }
    }
    if (sodium_init() < 0) throw Failure("cannot start libsodium");
}

void remove_on_signal(const std::string& path) {
    path.copy(doomed_path.data(), doomed_path.size() - 1);
    for (int signal = 1; signal < NSIG; ++signal) {
        if (ends_the_process(signal)) std::signal(signal, remove_and_end);
    }
}

HeldSignals::HeldSignals() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before_);
}

HeldSignals::~HeldSignals() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

bool HeldSignals::is_waiting(int signal) const {
    sigset_t waiting;
    return sigpending(&waiting) == 0 && sigismember(&waiting, signal) == 1 && sigismember(&before_, signal) == 0;
}

void HeldSignals::require_none_fatal() const {
    for (int signal = 1; signal < NSIG; ++signal) {
        if (is_waiting(signal) && ends_the_process(signal)) throw Failure("interrupted");
    }
}

}  // namespace pqc::command
