#include "editor/features/sound/sound_feature.h"

#include "assets/asset_cache.h"
#include "editor/widgets/theme.h"
#include "engine/sound/sounds.h"
#include "engine/spatial/placements.h"

#include <QPainter>
#include <QTimer>
#include <QToolButton>

namespace diorama {

namespace {

constexpr QColor kSoundColor{0xe0, 0x8c, 0xd8};

/// The usual editor of a file, with a button that plays it.
class SoundEditor final : public FieldEditor {
public:
    SoundEditor(const FieldBinding& bound, FieldEditor* file) : FieldEditor(bound), file_(add(file)) {
        button_->setObjectName("listen");
        button_->setCheckable(true);
        connect(button_, &QToolButton::toggled, this, &SoundEditor::setPlaying);
        connect(&feeding_, &QTimer::timeout, this, [this] {
            channel_->feed();
            button_->setChecked(channel_->isPlaying());
        });
    }

    void refresh() override {
        file_->refresh();
        if (const Value before = std::exchange(shown_, shownValue()); before != shown_) {
            button_->setChecked(false);
        }
        button_->setEnabled(!shown_.text().empty());
    }

private:
    void hideEvent(QHideEvent* /*event*/) override { button_->setChecked(false); }

    void setPlaying(bool plays) {
        feeding_.stop();
        channel_.reset();
        mixer_.reset();
        if (const Result<void> started = plays ? start() : Result<void>(); !started) {
            Q_EMIT binding().source.notice(toQt(started.error()));
            button_->setChecked(false);
        }
    }

    Result<void> start() {
        const World& world = binding().source.world();
        return AssetCache(world.assets().store())
            .load<decodeSound>(shown_.text())
            .and_then([&](const auto& file) -> Result<void> {
                mixer_ = Mixer::open(SoundOutput::Speakers);
                if (!mixer_) {
                    return failure("There is no device to play it on.");
                }

                const auto* own = binding().path == fieldPath("sound", "source")
                                      ? world.get<Sound>(world.find(binding().entities.back()))
                                      : nullptr;
                channel_.emplace(*mixer_, file, 0,
                                 own != nullptr ? Hearing{own->volume, own->pitch, own->loop} : Hearing());
                feeding_.start(50);
                return {};
            });
    }

    FieldEditor* file_;
    QToolButton* button_ = add(theme::iconButton("play", tr("Listen to it")), 0);
    Value shown_;
    std::unique_ptr<Mixer> mixer_;
    std::optional<Channel> channel_;
    QTimer feeding_;
};

bool namesASound(const FieldBinding& binding) {
    return binding.field.asset && binding.field.asset->name == "sound";
}

FieldEditor* makeSoundEditor(const FieldBinding& binding) {
    const auto usual = std::ranges::find_if(binding.features.fieldEditors,
                                            [&](const FieldEditorType& type) { return type.suits(binding); });
    return new SoundEditor(binding, usual->make(binding));
}

/// Its waveform, from samples that are spread over it.
Result<QImage> soundThumbnail(const ThumbnailRequest& request) {
    constexpr int kSide = 128;
    constexpr int kBars = 26;

    return request.assets.load<decodeSound>(request.path)
        .map([&](const std::shared_ptr<const SoundFile>& sound) {
            request.remark = QObject::tr("%1 s, %2 Hz, %3")
                                 .arg(sound->seconds(), 0, 'f', 2)
                                 .arg(sound->rate)
                                 .arg(sound->channels == 1 ? QObject::tr("mono") : QObject::tr("stereo"));
            QImage image(kSide, kSide, QImage::Format_ARGB32_Premultiplied);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            SoundDecoder decoder(sound->bytes);

            for (int bar = 0; bar < kBars; ++bar) {
                std::vector<std::int16_t> samples(
                    std::min<std::int64_t>(4096, (sound->frames / kBars + 1) * sound->channels));
                const std::int64_t first = sound->frames * bar / kBars;
                if (sound->isStreamed()) {
                    decoder.seek(first);
                    decoder.read(samples);
                } else {
                    const auto rest = std::span(sound->samples).subspan(first * sound->channels);
                    std::ranges::copy(rest.first(std::min(rest.size(), samples.size())), samples.begin());
                }

                const auto [least, most] = std::ranges::minmax(samples);
                const int half = 1 + std::max<int>(-least, most) * (kSide / 2 - 14) / 32768;
                painter.fillRect(12 + bar * 4, kSide / 2 - half, 3, 2 * half, kSoundColor);
            }
            return image;
        });
}

std::vector<Entity> placedSounds(const World& world) {
    std::vector<Entity> placed;
    if (const auto* sounds = world.system<Sounds>()) {
        std::ranges::copy_if(sounds->live(), std::back_inserter(placed),
                             [&](Entity entity) { return world.get<Sound>(entity)->spatial; });
    }
    return placed;
}

void drawSoundIcon(Sketch& sketch, glm::vec2 at) {
    sketch.fill(
        {at + glm::vec2(-7, -2.5f), at + glm::vec2(1, -7), at + glm::vec2(1, 7), at + glm::vec2(-7, 2.5f)},
        kSoundColor);
    sketch.line({at + glm::vec2(4, -4), at + glm::vec2(6, 0), at + glm::vec2(4, 4)}, kSoundColor);
}

void drawSoundRange(Sketch& sketch, const Projector& projector, const World& world, Entity entity) {
    const auto* sound = world.get<Sound>(entity);
    if (sound == nullptr || !sound->spatial) {
        return;
    }

    const glm::vec3 centre = worldMatrixOf(world, entity)[3];
    for (const auto& [radius, color] :
         {std::pair(sound->near, kSoundColor), {sound->range, kSoundColor.darker(140)}}) {
        const glm::mat3 axes(radius);
        for (int axis = 0; axis < 3; ++axis) {
            sketch.line(projector, ringOf(centre, axes[axis], axes[(axis + 1) % 3]), color);
        }
    }
}

void addSoundHandles(const World& world, Entity entity, std::vector<PointHandle>& out) {
    const auto* sound = world.get<Sound>(entity);
    if (sound == nullptr || !sound->spatial) {
        return;
    }

    for (const auto& [field, radius] : {std::pair("near", sound->near), {"range", sound->range}}) {
        const auto moveBy = [id = world.id(entity), path = fieldPath("sound", field),
                             start = radius](float metres) {
            return start + metres >= 0.01f
                       ? Edits{SetValue{id, path, std::round((start + metres) * 100.0) / 100}}
                       : Edits();
        };
        out.push_back({glm::vec3(worldMatrixOf(world, entity)[3]) + glm::vec3(radius, 0, 0),
                       {1, 0, 0},
                       QObject::tr("Set the Reach of %1").arg(toQt(world.label(entity))),
                       moveBy});
    }
}

} // namespace

void addSoundEditing(EditorFeature& feature) {
    feature.presets.push_back(
        {.entity = {.name = QT_TRANSLATE_NOOP("Preset", "Sound"), .policies = {"sound"}},
         .icon = "policy-sound",
         .height = 1,
         .asset = fieldPath("sound", "source"),
         .group = "gameplay"});
    feature.fieldEditors.push_back({namesASound, makeSoundEditor});
    feature.thumbnails.push_back({"sound", soundThumbnail});
    feature.markers.push_back({placedSounds, drawSoundIcon, drawSoundRange});
    feature.handles.emplace_back(addSoundHandles);
}

} // namespace diorama
