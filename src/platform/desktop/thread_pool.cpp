#include <bestiary/threads.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace bestiary {
namespace {

constexpr int max_threads = 256;

class ThreadPool final : public Workers {
public:
    explicit ThreadPool(int threads) {
        try {
            while (static_cast<int>(helpers_.size()) < threads - 1) helpers_.emplace_back([this] { help(); });
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same work.
        }
    }

    ~ThreadPool() override {
        {
            const std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        work_arrived_.notify_all();
        for (std::thread& helper : helpers_) helper.join();
    }

    int count() const override { return static_cast<int>(helpers_.size()) + 1; }

    void parallel_for(int jobs, const std::function<void(int)>& job) override {
        std::unique_lock lock(mutex_);
        // A call from inside a job, or from a second thread, must not wait for helpers that are taken.
        if (job_ != nullptr || jobs <= 1) {
            lock.unlock();
            for (int index = 0; index < jobs; ++index) job(index);
            return;
        }
        job_ = &job;
        jobs_ = jobs;
        started_ = 0;
        ended_ = 0;
        work_arrived_.notify_all();
        run_jobs(lock);
        all_ended_.wait(lock, [this] { return ended_ == jobs_; });
        job_ = nullptr;
    }

private:
    void help() {
        std::unique_lock lock(mutex_);
        while (!stopping_) {
            run_jobs(lock);
            work_arrived_.wait(lock, [this] { return stopping_ || started_ < jobs_; });
        }
    }

    void run_jobs(std::unique_lock<std::mutex>& lock) noexcept {
        while (started_ < jobs_) {
            const int index = started_++;
            lock.unlock();
            (*job_)(index);
            lock.lock();
            if (++ended_ == jobs_) all_ended_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable work_arrived_;
    std::condition_variable all_ended_;
    const std::function<void(int)>* job_ = nullptr;
    int jobs_ = 0;
    int started_ = 0;
    int ended_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> helpers_;
};

}  // namespace

std::unique_ptr<Workers> make_thread_pool(int threads) {
    if (threads <= 0) threads = static_cast<int>(std::thread::hardware_concurrency());
    return std::make_unique<ThreadPool>(std::clamp(threads, 1, max_threads));
}

}  // namespace bestiary
