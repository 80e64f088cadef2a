#include "app/host/player.h"
#include "engine/particles/gl/particle_pass.h"
#include "engine/spatial/random.h"
#include "engine/terrain/terrain_material.h"
#include "tests/support/picture.h"
#include "tests/support/program.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"

namespace diorama {

namespace {

constexpr const char* kWaves = R"(// Names such as these are the renderer's too.
uniform vec3 color = vec3(1.0, 0.5, 0.0); // @color The paint.
uniform float position = 0.0;  // @range(0, 10) How far to the right.
uniform bool fog;

float entry(float x) { return x + fwidth(x) * 0.0; }

void vertex(inout Vertex v) { v.position.x += position + time; }

void surface(inout Surface s) {
    s.color.rgb = fog ? vec3(entry(1.0)) : color * colorTexel(s.uv).rgb * normalTexel(s.uv).z;
}
)";

/// With few options, every combination. Otherwise each option alone, every pair of them somewhere, and all at
/// once.
std::vector<gl::Variant> variantsOf(const gl::Variant& options) {
    std::vector<gl::Variant> singles;
    for (std::size_t bit = 0; bit < gl::kCapabilities + std::size_t{kMapSlots}; ++bit) {
        const gl::Variant one{std::uint64_t{1} << bit >> kMapSlots, std::uint64_t{1} << bit};
        if ((one.key() & options.key()) != 0) {
            singles.push_back(one);
        }
    }

    const bool isFew = singles.size() <= 8;
    std::vector<gl::Variant> variants = isFew ? std::vector<gl::Variant>() : singles;
    Random random(1, 0);
    for (std::size_t number = 0; number < (isFew ? std::size_t{1} << singles.size() : 80); ++number) {
        gl::Variant& variant = variants.emplace_back();
        for (std::size_t bit = 0; bit < singles.size(); ++bit) {
            const bool isOn = isFew ? (number >> bit & 1) != 0
                                    : random.next() < 0.45f || (number == 0 && singles[bit].maps.none());
            variant = isOn && (variant | singles[bit]).maps.count() <= kMostMapsDrawn ? variant | singles[bit]
                                                                                      : variant;
        }
    }
    return variants;
}

std::string shaded(const std::string& more = {}) {
    return slab("box", {}, {1, 1, 0.01f}, "'shader': 'a.glsl', 'unlit': true, " + more);
}

GLenum reportLoss() {
    return 0x0507;
}

} // namespace

class ShaderTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void glslangAcceptsTheVariantsForTheDesktopAndTheWeb() {
        const Folder folder;
        QStringList files;
        const auto add = [&](const std::string& name, const std::string& vertex,
                             const std::string& fragment) {
            for (const gl::Dialect dialect : {gl::Dialect::Desktop, gl::Dialect::Web}) {
                const std::string stem = fmt::format("{}_{}", name, files.size());
                files << folder.write(stem + ".vert", gl::preambleOf(dialect) + vertex).filename().c_str();
                files << folder.write(stem + ".frag", gl::preambleOf(dialect) + fragment).filename().c_str();
            }
        };

        const SurfaceFunction waves = parseSurfaceFunction("a.glsl", kWaves).value();
        for (const gl::ShaderFamily& family :
             {gl::meshShaders(), gl::silhouetteShaders(), gl::skyShaders(), gl::occlusionShaders(),
              gl::bloomShaders(), gl::toneMappingShaders()}) {
            for (const gl::Variant& variant : variantsOf(family.options)) {
                const SurfaceFunction* function =
                    family.options.maps.any() && files.size() % 3 == 0 ? &waves : nullptr;
                add(family.name, family.vertexText(variant, function),
                    family.fragmentText(variant, function));
            }
        }

        for (const auto& [hasPictures, hasBumps] : {std::pair(false, false), {true, false}, {true, true}}) {
            const SurfaceFunction terrain = terrainFunction(hasPictures, hasBumps);
            add("terrain", gl::meshShaders().vertexText({}, &terrain),
                gl::meshShaders().fragmentText({}, &terrain));
        }

        gl::Variant lighting;
        for (const auto capability :
             {gl::kLamps, gl::kSunShadows, gl::kLampShadows, gl::kSkyPicture, gl::kFog, gl::kProbes}) {
            lighting = lighting.with(capability);
        }
        for (const gl::Variant& variant : variantsOf(lighting)) {
            for (const bool isLit : {false, true}) {
                const auto [vertex, fragment] = particleShader(gl::lightingText(variant), isLit);
                add("particle", vertex, fragment);
            }
        }

        const Outcome outcome = runProgram("glslangValidator", QStringList{"--quiet"} + files, folder.path());
        QVERIFY2(outcome.status == 0, outcome.out.substr(outcome.out.find("ERROR") + 1, 2000).c_str());
        QVERIFY(files.size() > 2000);
    }

    void aSurfaceFunctionTakesItsParametersAndTheTime() {
        QCOMPARE(Studio({kCamera, shaded()}, {{"a.glsl", kWaves}}).shoot().pixelColor(50, 50),
                 QColor(255, 128, 0));
        QCOMPARE(Studio({kCamera, shaded("'parameters': {'fog': true}")}, {{"a.glsl", kWaves}})
                     .shoot()
                     .pixelColor(50, 50),
                 QColor(255, 255, 255));

        Studio studio(
            {kCamera, slab("box", {}, {0.5f, 0.5f, 0.01f},
                           "'source': 'a.material.json', 'parameters': {'position': 0.5}")},
            {{"a.glsl", kWaves},
             {"a.material.json",
              jsonText("{'shader': 'a.glsl', 'unlit': true, 'parameters': {'color': '#0000ff'}}")}});
        studio.game.run(5);
        const QImage picture = studio.shoot();
        QCOMPARE(picture.pixelColor(75, 50), QColor(0, 0, 255));
        QCOMPARE(picture.pixelColor(62, 50), QColor(0, 0, 0));
        QCOMPARE(studio.game.problems(), "");
    }

    void aFaultNamesItsLineAndGoesWhenTheFileIsMended() {
        Studio studio(
            {kCamera, shaded("'color': '#00ff00'")},
            {{"a.glsl", "/* one\r\ntwo */\r\nvoid surface(inout Surface s) {\r\n  s.color = paint;\r\n}"}});
        QCOMPARE(studio.shoot().pixelColor(50, 50), QColor(0, 255, 0));
        VERIFY_CONTAINS(studio.game.problems(), "a.glsl:4:1: error: `paint' undeclared");

        const Outcome check = runDiorama("check .", studio.game.folder.path());
        QCOMPARE(check.status, 1);
        VERIFY_CONTAINS(check.errors, "a.glsl:4:1: error: `paint' undeclared");

        studio.game.folder.write("a.glsl", kWaves);
        studio.world().assets().rescan();
        QTRY_VERIFY(
            (studio.world().takeAssetChanges(), studio.shoot().pixelColor(50, 50) == QColor(255, 128, 0)));
        QCOMPARE(textOf(studio.world().fileProblems()), "");
    }

    void wrongDeclarationsAndValuesAreNamed() {
        const auto faultIn = [](const char* text) { return parseSurfaceFunction("a.glsl", text).error(); };
        QCOMPARE(faultIn("\nuniform sampler2D noise;"),
                 "line 2: a parameter is a bool, float, vec3 or vec4, and not 'sampler2D'");
        QCOMPARE(faultIn("uniform float a = 1.0 / 3.0;"),
                 "line 1: the default of 'a' must be written as plain numbers");
        VERIFY_CONTAINS(faultIn("uniform float a; // @color"), "line 1: a hint is @range");
        VERIFY_CONTAINS(faultIn("uniform"), "line 1: a parameter is declared as");
        VERIFY_CONTAINS(faultIn("void main() {} /* open"), "it has neither");
        QCOMPARE(faultIn("void vertex(inout Vertex v) {}\nvoid surfce(inout Surface s) {}"),
                 "line 2: nothing calls this, since the file has no function named 'surface'");

        const Playing game(shaded("'parameters': {'position': 11, 'colour': 1}"), {{"a.glsl", kWaves}});
        VERIFY_CONTAINS(game.problems(), "material.parameters.position: must be");
        VERIFY_CONTAINS(game.problems(), "did you mean 'color'");
    }

    void afterWarmingUpNothingIsCompiledForWhatIsSwitchedOn() {
        Studio studio({kCamera, kWall, placed("sun", "light", {}),
                       placed("lamp", "light", {0, 0, 1}, "'type': 'point', 'shadows': true"),
                       slab("velvet", {0, 0, 0.5f}, glm::vec3(0.3f), "'sheen': '#ff0000'")},
                      {}, 4);
        for (const char* id : {"lamp", "velvet"}) {
            studio.world().setActive(studio.game[id], false);
        }
        studio.draw();
        studio.renderer().warmUp(studio.world());

        // OpenGL numbers its programs as they are made.
        const gl::Object<gl::Kind::Program> before;
        for (const char* id : {"lamp", "velvet"}) {
            studio.world().setActive(studio.game[id], true);
            studio.draw();
        }
        QCOMPARE(GLuint{gl::Object<gl::Kind::Program>()}, before + 1);
    }

    void aGameGoesOnAfterItsContextIsLost() {
        Schema schema = builtinSchema();
        schema.functions.add(
            {.name = "card.reset", .call = [](World&, auto, auto) { glad_glGetError = reportLoss; }});
        const Playing game(std::string(kCamera) + "," +
                               slab("box", {}, glm::vec3(1), "'color': '#ff0000', 'unlit': true") + "," +
                               scripted("s", {"a.lua"}),
                           {{"a.lua", scriptWith("onUpdate", "card.reset()")}}, schema);

        const Image picture =
            play(game.world(), {.headless = true, .size = glm::ivec2(9), .wantsPicture = true})->picture;
        QCOMPARE(Near(picture.at({0.5f, 0.5f})), Near(1, 0, 0));
        VERIFY_CONTAINS(game.problems(), "warning: the graphics card was reset");
    }
};

} // namespace diorama

DIORAMA_SUITE(ShaderTest)

#include "shader_test.moc"
