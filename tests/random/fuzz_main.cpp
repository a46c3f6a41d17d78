// A campaign of random programs: `make fuzz ARGS=...`.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <filesystem>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "random/trial.h"
#include "support/command.h"

namespace elfc::random {
namespace {

constexpr const char* kUsage = R"(usage: fuzz [OPTION]...
  --first=SEED      the first seed (1)
  --count=N         how many programs (10000)
  --jobs=N          how many to try at once (one for each core)
  --targets=A,B     (elfos,cpm); a program that cannot run on one takes another with its CPU
  --with=A,B        features that every program has: differences, routes, overlaps, large-arrays,
                    setjmp, heap, context, interrupts, plain-waits, hook, wrapping, wide-shifts, literals, narrow
  --without=A,B     features that none has
  --flags=A,B       each is one or more flags for elfc, with spaces between them (-O0,-O2,-Os);
                    --stress among them gets the program's seed, and --profile-use a profile of it
  --shrink=N        shrink this many failures, and save the others as they are (3)
  --folder=PATH     where to save failures (build/fuzz)
  --save            run nothing, and save every program with its output
)";

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

struct Campaign {
    uint64_t first = 1, count = 10000, shrinks = 3, jobs = std::max(std::thread::hardware_concurrency(), 1U);
    Features with, without;
    std::vector<std::string> targets = {"elfos", "cpm"}, flags = {"-O0", "-O2", "-Os"};
    std::filesystem::path folder = "build/fuzz";
    bool onlySaves = false;
};

// All workers share one.
struct Progress {
    std::atomic<uint64_t> started = 0, done = 0, failures = 0, tooBig = 0, reported = 0;
};

Features parseFeatures(const std::string& names) {
    Features features;
    for (const std::string& name : split(names, ',')) {
        const std::optional<Feature> feature = featureNamed(name);
        if (!feature) throw std::invalid_argument(name);
        features.insert(*feature);
    }
    return features;
}

Campaign parseCampaign(const std::vector<std::string>& arguments) {
    Campaign campaign;
    for (const std::string& argument : arguments) {
        const std::string name = argument.substr(0, argument.find('=')),
                          value = argument.substr(argument.find('=') + 1);
        if (name == "--first") {
            campaign.first = std::stoull(value);
        } else if (name == "--count") {
            campaign.count = std::stoull(value);
        } else if (name == "--jobs" && std::stoull(value) > 0) {
            campaign.jobs = std::stoull(value);
        } else if (name == "--with") {
            campaign.with = parseFeatures(value);
        } else if (name == "--without") {
            campaign.without = parseFeatures(value);
        } else if (name == "--targets") {
            campaign.targets = split(value, ',');
        } else if (name == "--flags") {
            campaign.flags = split(value, ',');
        } else if (name == "--shrink") {
            campaign.shrinks = std::stoull(value);
        } else if (name == "--folder") {
            campaign.folder = value;
        } else if (name == "--save") {
            campaign.onlySaves = true;
        } else {
            throw std::invalid_argument(argument);
        }
    }
    return campaign;
}

// In a process of its own, so that a compiler that crashes or hangs is one more failure to shrink.
Trial tryApart(const Program& program, const std::vector<std::string>& flags) {
    constexpr unsigned kSecondsAllowed = 60;
    const testing::TemporaryFolder folder;
    const pid_t child = fork();
    if (child == 0) {
        alarm(kSecondsAllowed);
        setenv("TMPDIR", folder.path.c_str(), 1);
        const Trial trial = tryProgram(program, flags);
        writeFile(folder.path / "detail", trial.detail);
        _exit(static_cast<int>(trial.verdict));
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) return {Verdict::Crash, strsignal(WTERMSIG(status)) + std::string("\n")};
    if (!std::filesystem::exists(folder.path / "detail")) return {Verdict::Crash, "the compiler exited\n"};
    return {static_cast<Verdict>(WEXITSTATUS(status)), readFile(folder.path / "detail")};
}

std::string save(const Program& program, const Campaign& campaign, const std::string& suffix = "") {
    std::filesystem::create_directories(campaign.folder);
    const std::string stem = (campaign.folder / (std::to_string(program.seed) + suffix)).string();
    writeFile(stem + ".c", toC(program));
    writeFile(stem + ".out", program.output);
    writeFile(stem + ".targets", targetFor(program, "elfos") + ' ' + targetFor(program, "cpm") + '\n');
    return stem + ".c";
}

void reportFailure(const Program& program, const std::vector<std::string>& flags, const Trial& trial,
                   const Campaign& campaign, Progress& progress) {
    std::string command = "elfc --run";
    for (const std::string& flag : flags) command += ' ' + flag;
    std::cout << "\nFAILED: " << command << ' ' << save(program, campaign) << '\n' << trial.detail << std::flush;
    if (progress.reported++ >= campaign.shrinks) return;
    const Program small = shrink(program, [&](const Program& candidate) {
        if (tryApart(candidate, flags).verdict != trial.verdict) return false;
        save(candidate, campaign, "-small");  // for those who cannot wait for the end
        return true;
    });
    const std::string detail = tryApart(small, flags).detail;
    std::cout << "shrunk: " << command << ' ' << save(small, campaign, "-small") << '\n' << detail << std::flush;
}

Trial tryEverywhere(const Program& program, const Campaign& campaign, Progress& progress) {
    Trial worst;
    for (const std::string& target : campaign.targets) {
        for (const std::string& words : campaign.flags) {
            std::vector<std::string> flags = split("--target=" + targetFor(program, target) + ' ' + words, ' ');
            std::replace(flags.begin(), flags.end(), std::string("--stress"),
                         "--stress=" + std::to_string(program.seed));
            const Trial trial = tryApart(program, flags);
            if (trial.verdict != Verdict::Passed) worst = trial;
            if (!trial.failed()) continue;
            reportFailure(program, flags, trial, campaign, progress);
            return trial;
        }
    }
    return worst;
}

// Takes the next seed until none is left.
void work(const Campaign& campaign, Progress& progress) {
    constexpr uint64_t kProgramsPerLogLine = 100;
    const bool onTerminal = isatty(STDOUT_FILENO);
    for (uint64_t number = 0; (number = progress.started++) < campaign.count;) {
        const Program program = generate(campaign.first + number, campaign.with, campaign.without);
        if (campaign.onlySaves) {
            save(program, campaign);
            continue;
        }
        const Trial trial = tryEverywhere(program, campaign, progress);
        progress.failures += trial.failed();
        progress.tooBig += trial.verdict == Verdict::TooBig;
        const uint64_t done = ++progress.done;
        if (onTerminal || done % kProgramsPerLogLine == 0 || done == campaign.count) {
            std::cout << done << " of " << campaign.count << " programs: " << progress.failures << " failed, "
                      << progress.tooBig << " too big" << (onTerminal && done < campaign.count ? '\r' : '\n')
                      << std::flush;
        }
    }
}

// The workers are processes, because each of them forks.
int runCampaign(const Campaign& campaign) {
    void* const shared = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) throw std::system_error(errno, std::generic_category());
    Progress& progress = *new (shared) Progress;
    for (uint64_t job = 0; job < campaign.jobs; ++job) {
        const pid_t worker = fork();
        if (worker < 0) throw std::system_error(errno, std::generic_category());
        if (worker > 0) continue;
        work(campaign, progress);
        return 0;
    }
    bool allEnded = true;
    for (int status = 0; wait(&status) > 0;) allEnded &= status == 0;
    if (!allEnded) throw std::runtime_error("a worker stopped early");
    return progress.failures != 0;
}

}  // namespace
}  // namespace elfc::random

int main(int argc, char** argv) {
    try {
        return elfc::random::runCampaign(elfc::random::parseCampaign({argv + 1, argv + argc}));
    } catch (const std::invalid_argument&) {
        std::cerr << elfc::random::kUsage;
    } catch (const std::exception& error) {
        std::cerr << "fuzz: " << error.what() << '\n';
    }
    return 2;
}
