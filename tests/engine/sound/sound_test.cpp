#include "engine/sound/sound_file.h"
#include "tests/support/allocations.h"
#include "tests/support/outdoors.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/tones.h"
#include "tests/support/yard.h"

#include <sndfile.h>

namespace diorama {
namespace {

/// What `diorama run --audio` writes.
struct Mix {
    Mix(const std::string& entities, Folder::Files files, double seconds, double rate = 50) {
        const Folder folder;
        files.emplace("a.wav", toneWav(1));
        files.emplace("diorama.json", "{}");
        files.emplace("main.scene.json", sceneText(entities));
        folder.writeAll(files);
        outcome = runDiorama(QString("run . --headless --frames %1 --dt %2 --audio mix.wav")
                                 .arg(std::lround(seconds * rate))
                                 .arg(1 / rate, 0, 'g', 17),
                             folder.path());

        const std::string bytes = outcome.status == 0 ? folder.read("mix.wav") : "";
        SoundDecoder decoder(bytes);
        samples.resize(2 * decoder.header().value_or(SoundFile()).frames);
        decoder.read(samples);
    }

    /// Against the tone's own, on the left or the right, in the tenth of a second from then.
    double levelAt(double seconds, int side = 0) const {
        double sum = 0;
        for (int frame = 0; frame < 4800; ++frame) {
            sum += std::pow(sampleAt(seconds, frame, side), 2);
        }
        return std::sqrt(2 * sum / 4800) / 16384;
    }

    double hertzAt(double seconds) const {
        int rises = 0;
        for (int frame = 0; frame < 4800; ++frame) {
            rises += sampleAt(seconds, frame, 0) < 0 && sampleAt(seconds, frame + 1, 0) >= 0 ? 1 : 0;
        }
        return rises * 10;
    }

    double sampleAt(double seconds, int frame, int side) const {
        return samples.at(2 * (std::lround(seconds * 48'000) + frame) + side);
    }

    Outcome outcome;
    std::vector<std::int16_t> samples;
};

std::string flat(const std::string& fields = "'volume': 1") {
    return placed("s", "sound", {}, "'source': 'a.wav', 'spatial': false, " + fields);
}

std::string converted(const std::string& wav, int format) {
    const Folder folder;
    const SoundFile sound = decodeSound(wav).value();
    SF_INFO info{.samplerate = sound.rate, .channels = 2, .format = format};
    SNDFILE* file = sf_open((folder / "out").c_str(), SFM_WRITE, &info);
    sf_command(file, SFC_SET_SCALE_INT_FLOAT_WRITE, nullptr, SF_TRUE);
    sf_write_short(file, sound.samples.data(), std::ssize(sound.samples));
    sf_close(file);
    return folder.read("out");
}

} // namespace

class SoundTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLoudSoundIsHeardAmongHundredsOfFaintOnes() {
        std::string entities = scripted("s", {"a.lua"});
        for (int i = 0; i < 210; ++i) {
            entities +=
                ", {'policies': ['sound'], 'components': {'sound': {'source': 'a.wav', 'volume': 0.0001}}}";
        }
        const Mix mix(entities, {{"a.lua", scriptWith("onStart", "audio.play('a.wav')")}}, 0.5);
        QVERIFY(mix.levelAt(0.2) > 0.4);
    }

    void aFlatSoundHasItsVolumePitchAndLengthAtAnyFrameRate() {
        for (const double rate : {10.0, 144.0}) {
            const Mix mix(flat("'volume': 0.5, 'pitch': 2"), {}, 1, rate);
            QCOMPARE(mix.outcome.errors, "");
            QCOMPARE(mix.samples.size(), 96'000U);
            VERIFY_NEAR(mix.levelAt(0.39), 0.5, 0.02);
            VERIFY_NEAR(mix.levelAt(0.39, 1), 0.5, 0.02);
            VERIFY_NEAR(mix.hertzAt(0.2), 880, 10);
            QCOMPARE(mix.levelAt(0.52), 0);
        }
    }

    void everyFormatSoundsTheSame() {
        for (const int format : {SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_FLAC | SF_FORMAT_PCM_24,
                                 SF_FORMAT_WAV | SF_FORMAT_FLOAT, SF_FORMAT_WAV | SF_FORMAT_PCM_U8}) {
            VERIFY_NEAR(Mix(flat(), {{"a.wav", converted(toneWav(1), format)}}, 1).levelAt(0.5), 1, 0.06);
        }
    }

    void aLongSoundIsStreamedAndLoopsWithoutAGap() {
        const std::string wav = toneWav(12, 440, 1000);
        QVERIFY(decodeSound(wav)->isStreamed());

        const Mix mix(flat("'loop': true"), {{"a.wav", wav}}, 14, 2);
        VERIFY_NEAR(mix.hertzAt(5.8), 440, 10);
        VERIFY_NEAR(mix.hertzAt(6.1), 1000, 10);
        VERIFY_NEAR(mix.levelAt(11.95), 1, 0.05);
        VERIFY_NEAR(mix.hertzAt(13), 440, 10);
    }

    void aPlacedSoundComesFromItsSideAndFadesWithDistance() {
        const auto heard = [](float x, const std::string& ears) {
            return Mix(placed("s", "sound", {x, 0, 0}, "'source': 'a.wav', 'near': 2, 'range': 20") + "," +
                           ears,
                       {}, 0.5);
        };
        const std::string camera = placed("camera", "camera", {});
        const Mix near = heard(2, camera);
        QVERIFY(near.levelAt(0.2, 1) > 3 * near.levelAt(0.2, 0));
        VERIFY_NEAR(heard(8, camera).levelAt(0.2, 1) / near.levelAt(0.2, 1), 0.25, 0.01);
        QCOMPARE(heard(21, camera).levelAt(0.2, 1), 0);

        const Mix beyond = heard(2, camera + "," + placed("ears", "listener", {4, 0, 0}));
        VERIFY_NEAR(beyond.levelAt(0.2, 0), near.levelAt(0.2, 1), 0.01);
    }

    void switchingItOffPausesIt() {
        const Mix mix(flat() + "," + scripted("c", {"a.lua"}),
                      {{"a.wav", toneWav(1, 440, 1000)},
                       {"a.lua", scriptWith("onUpdate",
                                            "world:find('s').active = world.time < 0.3 or world.time > 1")}},
                      2);
        QCOMPARE(mix.levelAt(0.5), 0);
        VERIFY_NEAR(mix.hertzAt(1.05), 440, 10);
        VERIFY_NEAR(mix.hertzAt(1.5), 1000, 10);
        QCOMPARE(mix.levelAt(1.8), 0);
    }

    void oneShotsFollowTheirBusAndIgnoreTheTimeScale() {
        const Mix mix(
            scripted("c", {"a.lua"}),
            {{"diorama.json", jsonText("{'buses': {'voices': 0.5}}")},
             {"a.lua",
              scriptWith("onStart",
                         "world.timeScale = 0 audio.play('a.wav', {bus = 'voices', volume = 0.8}) "
                         "timer.after(0.5, function() audio.setVolume('master', 0.5) end, {real = true})")}},
            1);
        QCOMPARE(mix.outcome.errors, "");
        VERIFY_NEAR(mix.levelAt(0.2), 0.4, 0.02);
        VERIFY_NEAR(mix.levelAt(0.7), 0.2, 0.02);
    }

    void withoutADeviceItStillEndsOnTime() {
        Playing game(
            "{'id': 's', 'policies': ['sound', 'script'], 'components': {'sound': {'source': 'a.wav', "
            "'autoplay': false}, 'script': [{'source': 'a.lua'}]}}",
            {{"a.wav", toneWav(0.5)},
             {"a.lua", "return {onStart = function(self) print(self.entity:isSoundPlaying()) "
                       "self.entity:playSound() end, onSoundEnd = function() print(world.frame) end}"}});
        QCOMPARE(game.run(10), (Names{"false", "5"}));
    }

    void aSteadyFrameAllocatesNothing() {
        Playing game(placed("s", "sound", {}, "'source': 'a.wav', 'loop': true") + "," +
                         placed("camera", "camera", {}),
                     {{"a.wav", toneWav(0.5)}});
        game.run(3);
        const std::uint64_t before = allocationsSoFar();
        game.world().step(0.3);
        QCOMPARE(allocationsSoFar(), before);
    }

    void badInputNamesItsCause() {
        VERIFY_CONTAINS(Mix(flat(), {{"a.wav", "RIFF nonsense"}}, 1).outcome.errors,
                        "sound.source: cannot load 'a.wav': it is damaged");
        VERIFY_CONTAINS(Mix(flat("'bus': 'musik'"), {}, 1).outcome.errors,
                        "unknown bus 'musik'; did you mean 'music'?");
        VERIFY_CONTAINS(
            Mix(scripted("c", {"a.lua"}), {{"a.lua", scriptWith("onStart", "audio.play('b.wav')")}}, 1)
                .outcome.errors,
            "a.lua:2");
    }
};

} // namespace diorama

DIORAMA_SUITE(SoundTest)
#include "sound_test.moc"
