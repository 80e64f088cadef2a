#include "app/cli/converter_process.h"

#include <csignal>
#include <fstream>
#include <ranges>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace diorama {
namespace {

/// Twice what a model may take once it is loaded.
constexpr rlim_t kMostConvertingMemory = rlim_t{8} << 30;

constexpr int kChildRefused = 3;

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void limitMemory() {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;

    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, pages * sysconf(_SC_PAGESIZE) + kMostConvertingMemory);
    setrlimit(RLIMIT_AS, &limit);
}

/// Writes the reason for a refusal; or each warning on a line, a NUL, and the .glb file.
[[noreturn]] void convertAndExit(const fs::path& model, const ConvertOptions& options, std::FILE* out) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limitMemory();

    Result<Converted> converted;
    try {
        converted = convertToGlb(model, options);
    } catch (const std::bad_alloc&) {
        converted =
            failure("it is over the limit of {} GiB of memory for converting", kMostConvertingMemory >> 30);
    } catch (const std::exception& error) {
        converted = failure("it is damaged: {}", error.what());
    }

    if (converted) {
        for (const std::string& warning : converted->warnings) {
            fmt::print(out, "{}\n", warning);
        }
        std::fputc('\0', out);
    }
    const std::string& bytes = converted ? converted->glb : converted.error();
    const bool isWritten =
        std::fwrite(bytes.data(), 1, bytes.size(), out) == bytes.size() && std::fflush(out) == 0;
    _exit(converted && isWritten ? 0 : kChildRefused);
}

std::string readToEnd(std::FILE* stream) {
    std::string bytes;
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
        bytes.append(block.data(), count);
    }
    return bytes;
}

Converted parseAnswer(std::string_view answer) {
    const std::string_view warnings = answer.substr(0, answer.find('\0'));
    Converted converted{std::string(answer.substr(warnings.size() + 1))};
    for (const auto line : warnings | std::views::split('\n')) {
        if (!line.empty()) {
            converted.warnings.emplace_back(line.begin(), line.end());
        }
    }
    return converted;
}

} // namespace

Result<Converted> convertInChildProcess(const fs::path& model, const ConvertOptions& options) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        return failure("{}", std::generic_category().message(errno));
    }
    const Stream in(fdopen(ends[0], "r"), std::fclose);
    Stream out(fdopen(ends[1], "w"), std::fclose);

    const pid_t child = fork();
    if (child < 0) {
        return failure("{}", std::generic_category().message(errno));
    }
    if (child == 0) {
        convertAndExit(model, options, out.get());
    }

    out.reset();
    const std::string answer = readToEnd(in.get());
    int status = 0;
    waitpid(child, &status, 0);

    if (WIFEXITED(status) && WEXITSTATUS(status) == kChildRefused) {
        return tl::unexpected(answer);
    }
    if (status != 0) {
        return failure("it is damaged, and made the converter crash; export it again, best as glTF");
    }
    return parseAnswer(answer);
}

} // namespace diorama
