// Implements `make_thread_pool`. The calling thread and the pool's helper threads claim jobs from one atomic range.
#include <bestiary/threads.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "platform/layer.h"

namespace bestiary {

using namespace platform;

namespace {

constexpr int max_threads = 256;
// An idle thread spins for this long before it sleeps. A tick hands out work a dozen times, and waking a thread can
// take longer than its share of the work.
constexpr std::chrono::microseconds time_before_sleep{200};

class ThreadPool final : public Workers {
public:
    explicit ThreadPool(int threads) {
        try {
            while (static_cast<int>(helpers_.size()) < threads - 1) helpers_.emplace_back([this] { help(); });
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same work.
        }
    }

    ~ThreadPool() override {
        stopping_ = true;
        wake();
        for (std::thread& helper : helpers_) helper.join();
    }

    int count() const override { return static_cast<int>(helpers_.size()) + 1; }

    void parallel_for(int jobs, const std::function<void(int)>& job) override {
        // A call from inside a job, or from a second thread, runs its jobs itself, because the helpers are busy.
        if (jobs <= 1 || busy_.exchange(true)) {
            for (int index = 0; index < jobs; ++index) job(index);
            return;
        }
        job_ = &job;
        unfinished_ = jobs;
        unstarted_ = {0, jobs};
        wake();
        run_jobs(true);
        wait_until([this] { return unfinished_ == 0; });
        busy_ = false;
    }

private:
    struct alignas(8) Range {
        std::int32_t begin;
        std::int32_t end;

        bool empty() const { return begin == end; }
    };

    void help() {
        while (!stopping_) {
            run_jobs(false);
            wait_until([this] { return stopping_ || !unstarted_.load().empty(); });
        }
    }

    // The caller takes jobs from the front and the helpers from the back, so that each thread tends to get the same
    // data as last time, which is still in its cache.
    void run_jobs(bool from_front) noexcept {
        for (Range left = unstarted_; !left.empty(); left = unstarted_) {
            const Range rest = from_front ? Range{left.begin + 1, left.end} : Range{left.begin, left.end - 1};
            if (!unstarted_.compare_exchange_weak(left, rest)) continue;
            (*job_)(from_front ? left.begin : rest.end);
            if (--unfinished_ == 0) wake();
        }
    }

    template <typename Condition>
    void wait_until(Condition holds) {
        const auto sleep_at = std::chrono::steady_clock::now() + time_before_sleep;
        while (!holds() && std::chrono::steady_clock::now() < sleep_at) std::this_thread::yield();
        if (holds()) return;
        std::unique_lock lock(mutex_);
        ++sleepers_;
        changed_.wait(lock, holds);
        --sleepers_;
    }

    void wake() {
        if (sleepers_ == 0) return;
        const std::lock_guard lock(mutex_);
        changed_.notify_all();
    }

    const std::function<void(int)>* job_ = nullptr;
    std::atomic<Range> unstarted_{Range{0, 0}};
    std::atomic<int> unfinished_ = 0;
    std::atomic<bool> busy_ = false;
    std::atomic<bool> stopping_ = false;
    std::atomic<int> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::thread> helpers_;
};

}  // namespace

std::unique_ptr<Workers> make_thread_pool(int threads) {
    if (threads <= 0) threads = static_cast<int>(std::thread::hardware_concurrency());
    return std::make_unique<ThreadPool>(std::clamp(threads, 1, max_threads));
}

}  // namespace bestiary
