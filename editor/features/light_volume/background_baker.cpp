#include "editor/features/light_volume/background_baker.h"

#include "assets/asset_cache.h"
#include "editor/extension/live_entities.h"
#include "engine/light_volume/bake/baker.h"
#include "engine/light_volume/bake_file.h"
#include "engine/light_volume/light_volumes.h"
#include "serialization/bake/project_bakes.h"

namespace diorama {

namespace {

/// A drag makes many edits, and only the last is worth baking.
constexpr int kSettlingMilliseconds = 400;

} // namespace

BackgroundBaker::BackgroundBaker(CurrentSource& source) : source_(source) {
    settling_.setSingleShot(true);
    settling_.setInterval(kSettlingMilliseconds);
    connect(&source, &CurrentSource::exportingToggled, this, [this](bool isOn) {
        isHeld_ = isOn;
        stop();
        settling_.start();
    });
    connect(&settling_, &QTimer::timeout, this, &BackgroundBaker::bakeWhatIsStale);
    connect(&source, &CurrentSource::changed, &settling_, qOverload<>(&QTimer::start));
}

void BackgroundBaker::cancel() {
    isCancelled_ = true;
    stop();
    setState(State::Stale);
}

void BackgroundBaker::resume() {
    isCancelled_ = false;
    failures_.clear();
    bakeWhatIsStale();
}

void BackgroundBaker::bakeWhatIsStale() {
    const World& world = source_->world();
    if (isHeld_ || source_->isPlaying() || world.assets().loadingCount() + world.runningJobs() > 0) {
        return;
    }

    const std::vector<Entity> volumes = liveEntitiesOf<LightVolumes>(world);
    std::optional<QString> staleness;
    for (const Entity volume : volumes) {
        const QString name = toQt(world.label(volume));
        Result<BakeInputs> read = reader_.read(world, volume);
        if (!read) {
            staleness = tr("%1 cannot be baked: %2").arg(name, toQt(read.error()));
            continue;
        }

        Job job{world.assets().root(), bakePathOf(world, volume),
                std::make_shared<const BakeInputs>(std::move(*read))};
        Baked& latest = latest_[job.root / job.path];
        const std::shared_ptr<const ProbeSet>& loaded = world.get<BakedLight>(volume)->probes;

        if (loaded && loaded->digest == job.inputs->digest) {
            latest = {job.inputs, loaded};
        } else if (const auto failure = failures_.find(job.inputs->digest); failure != failures_.end()) {
            staleness = tr("%1 was not baked: %2").arg(name, failure->second);
        } else if (isCancelled_) {
            staleness = staleness.value_or(QString());
        } else {
            job.earlier = latest;
            start(std::move(job), name);
            return;
        }
    }

    stop();
    if (staleness) {
        setState(State::Stale, *staleness);
    } else {
        setState(volumes.empty() ? State::NoVolumes : State::UpToDate);
    }
}

void BackgroundBaker::start(Job job, const QString& volume) {
    if (!running_ || running_->root / running_->path != job.root / job.path ||
        running_->inputs->digest != job.inputs->digest) {
        stop();
        running_ = job;
        progress_ = 0;
        worker_ =
            std::jthread([this, job = std::move(job)](const std::stop_token& stop) { work(job, stop); });
    }
    setState(State::Baking, volume);
}

void BackgroundBaker::stop() {
    worker_ = {};
    running_.reset();
}

void BackgroundBaker::work(const Job& job, const std::stop_token& stop) {
    // One core stays free for the window.
    BakeRequest request{.inputs = *job.inputs,
                        .stop = stop,
                        .onProgress = [this](float done) { progress_ = done; },
                        .threads = std::max(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1)};

    const auto bakeAndWrite = [&] {
        const Result<std::shared_ptr<const ProbeSet>> probes = bake(request).and_then([&](ProbeSet baked) {
            return writeBake(job.root, job.path, baked).map([&] {
                return std::make_shared<const ProbeSet>(std::move(baked));
            });
        });
        if (probes || !stop.stop_requested()) {
            QMetaObject::invokeMethod(
                this, [this, job, probes] { receive(job, probes); }, Qt::QueuedConnection);
        }
        return probes.has_value();
    };

    const auto regions = job.earlier.inputs ? changedRegions(*job.earlier.inputs, *job.inputs) : std::nullopt;
    if (regions) {
        request.earlier = job.earlier.probes.get();
        request.regions = *regions;
        if (!bakeAndWrite()) {
            return;
        }
    }

    request.earlier = nullptr;
    bakeAndWrite();
}

void BackgroundBaker::receive(const Job& job, const Result<std::shared_ptr<const ProbeSet>>& probes) {
    if (probes) {
        latest_[job.root / job.path] = {job.inputs, *probes};
        Q_EMIT source_->filesChanged();
    } else {
        failures_[job.inputs->digest] = toQt(probes.error());
    }

    const bool isDraft = probes && (*probes)->digest != job.inputs->digest;
    if (!isDraft && running_ && running_->inputs == job.inputs) {
        stop();
        setState(probes ? State::UpToDate : State::Stale);
        settling_.start();
    }
}

void BackgroundBaker::setState(State state, const QString& detail) {
    state_ = state;
    detail_ = detail;
    Q_EMIT changed();
}

} // namespace diorama
