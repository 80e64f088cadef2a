#pragma once

#include "editor/model/current_source.h"
#include "engine/light_volume/bake_inputs.h"

#include <QTimer>
#include <atomic>
#include <thread>

namespace diorama {

/// Keeps the bakes of the open scene up to date, one volume at a time. After an edit it first drafts the
/// probes near that edit, and then makes the same bake that the command line would.
class BackgroundBaker final : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { NoVolumes, UpToDate, Baking, Stale };

    explicit BackgroundBaker(CurrentSource& source);

    State state() const { return state_; }

    /// The volume that is being baked, or why one is stale.
    const QString& detail() const { return detail_; }

    /// From 0 to 1.
    float progress() const { return progress_; }

    /// Nothing is baked until `resume`.
    void cancel();
    void resume();

Q_SIGNALS:
    void changed();

private:
    /// A bake, with what it was made from.
    struct Baked {
        std::shared_ptr<const BakeInputs> inputs;
        std::shared_ptr<const ProbeSet> probes;
    };

    struct Job {
        fs::path root;
        std::string path;
        std::shared_ptr<const BakeInputs> inputs;
        Baked earlier;
    };

    void bakeWhatIsStale();
    void start(Job job, const QString& volume);
    void stop();
    void work(const Job& job, const std::stop_token& stop);
    void receive(const Job& job, const Result<std::shared_ptr<const ProbeSet>>& probes);
    void setState(State state, const QString& detail = {});

    CurrentSource& source_;
    QTimer settling_;
    BakeInputReader reader_;

    /// By their files.
    std::map<fs::path, Baked> latest_;

    /// By the digest of the inputs: why they could not be baked.
    std::map<std::uint64_t, QString> failures_;

    State state_ = State::NoVolumes;
    QString detail_;
    bool isCancelled_ = false;
    bool isHeld_ = false;

    std::optional<Job> running_;
    std::atomic<float> progress_ = 0;

    /// Last, so that it ends before all that it uses.
    std::jthread worker_;
};

} // namespace diorama
