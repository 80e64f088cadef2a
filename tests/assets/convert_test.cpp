#include "assets/convert/convert.h"
#include "assets/gltf/gltf_loader.h"
#include "tests/support/extent.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

using Fbx = FbxBuilder;

constexpr const char* kPaintedTriangle =
    "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 2 0 0\nv 0 3 0\nvt 0 0\nf 1/1 2/1 3/1\n";

struct Conversion : Converted {
    Conversion(const std::string& name, const Folder::Files& files, const ImportUnits& units = {}) {
        const Folder folder;
        folder.writeAll(files);
        const Result<Converted> result = convertToGlb(folder / name, {units});
        static_cast<Converted&>(*this) = result ? *result : throw std::runtime_error(result.error());
        model = decodeGlb(glb).value();
    }

    explicit Conversion(const Fbx& fbx) : Conversion("a.fbx", {{"a.fbx", fbx.text()}}) {}

    const PbrMaterial& material() const { return *model.parts.at(0).material; }
    glm::ivec4 texel(MapSlot slot, float across = 0) const {
        return glm::round(material().maps.at(slot).image->at({across, 0}) * 255.0f);
    }

    Model model;
};

Conversion painted(const std::string& material, Folder::Files files) {
    files["kit/a.obj"] = kPaintedTriangle;
    files["kit/a.mtl"] = "newmtl paint\n" + material + "\n";
    return {"kit/a.obj", files};
}

/// `libraries` stand beside a geometry "g", which is a triangle in the XZ plane.
std::string collada(const std::string& nodes, const std::string& libraries = {}) {
    return jsonText(
        "<COLLADA version='1.4.1'><asset><contributor><authoring_tool>Blender "
        "3.4</authoring_tool></contributor>"
        "<unit meter='0.5'/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry "
        "id='g'><mesh><source id='p'>"
        "<float_array id='a' count='9'>0 0 0 2 0 0 0 0 4</float_array><technique_common><accessor "
        "source='#a' count='3' "
        "stride='3'><param name='X'/><param name='Y'/><param "
        "name='Z'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1'><input "
        "semantic='VERTEX' source='#v' offset='0'/><p>0 1 "
        "2</p></triangles></mesh></geometry></library_geometries>" +
        libraries + "<library_visual_scenes><visual_scene id='s'>" + nodes +
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>");
}

/// Moves the node's translation along X from 0 to 4.
std::string colladaMove(const std::string& node, int seconds) {
    const auto source = [&](const char* kind, int end) {
        return fmt::format(
            "<source id='{0}{1}'><float_array id='{0}{1}a' count='2'>0 {2}</float_array><technique_common>"
            "<accessor source='#{0}{1}a' count='2'><param name='X' "
            "type='float'/></accessor></technique_common></source>",
            node, kind, end);
    };
    return fmt::format(
        "<animation name='{0}'>{1}{2}<sampler id='{0}s'><input semantic='INPUT' source='#{0}in'/><input "
        "semantic='OUTPUT' source='#{0}out'/></sampler><channel source='#{0}s' "
        "target='{0}/t.X'/></animation>",
        node, source("in", seconds), source("out", 4));
}

} // namespace

class ConvertTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void blendersHundredfoldScaleIsGoneAndSmallOffsetsStay() {
        Fbx fbx;
        fbx.creator = "Blender";
        const int chest = fbx.addNode(
            "Chest", 0, Fbx::vector("Lcl Scaling", "200,200,200") + Fbx::vector("Lcl Rotation", "-90,0,0"));
        fbx.addTriangle(chest, "0,0,0,1,0,0,0,0,0.1");
        fbx.addTriangle(fbx.addNode("Knob", chest, Fbx::vector("Lcl Translation", "0,0,0.5")),
                        "0,0,0,1,0,0,0,0,1");

        const Conversion converted(fbx);
        QCOMPARE(extentAt(converted.glb, 0), "0,0,0 2,3,0");
        const Skeleton& nodes = converted.model.skeleton;
        QCOMPARE(nodes.names, (Names{"Chest", "Knob"}));
        QCOMPARE(Near(nodes.restOf(0).scale), Near(2, 2, 2));
        QCOMPARE(nodes.restOf(0).rotation.w, 1.0f);
        QCOMPARE(Near(nodes.restOf(1).position), Near(0, 0.5f, 0));
    }

    void centimetresAndZUpBecomeMetresAndYUp() {
        Fbx fbx;
        fbx.isZUp = true;
        fbx.addTriangle(fbx.addNode("Wall", 0, Fbx::vector("Lcl Translation", "0,100,0")),
                        "0,0,0,200,0,0,0,0,300");

        const Conversion converted(fbx);
        QCOMPARE(extentAt(converted.glb, 0), "0,0,-1 2,3,-1");
        QCOMPARE(Near(converted.model.skeleton.restOf(0).scale), Near(1, 1, 1));
        QCOMPARE(
            extentAt(
                Conversion("a.obj", {{"a.obj", "v 0 0 0\nv 20 0 0\nv 0 10 30\nf 1 2 3\n"}}, {0.1f, true}).glb,
                0),
            "0,0,-1 2,3,0");
    }

    void aDoorSwingsOnAnArcAboutItsPivot() {
        Fbx fbx;
        const int door = fbx.addNode("Door", 0,
                                     Fbx::vector("RotationPivot", "100,0,0") +
                                         Fbx::vector("GeometricTranslation", "0,100,0"));
        fbx.addTriangle(door, "0,0,0,100,0,0,0,200,0");
        fbx.animate(door, "Lcl Rotation", "d|Y", 90);

        const Conversion converted(fbx);
        QCOMPARE(converted.model.skeleton.names, Names{"Door"});
        QCOMPARE(extentAt(converted.glb, 0.5), "0.29,1,0 1,3,0.71");
        QCOMPARE(extentAt(converted.glb, 1), "1,1,0 1,3,1");
    }

    void preAndPostRotationsCountOnceInAClip() {
        for (const char* kind : {"PreRotation", "PostRotation"}) {
            Fbx fbx;
            const int bone = fbx.addNode("Bone", 0, Fbx::vector(kind, "0,0,90"));
            fbx.addTriangle(bone, "0,0,0,100,0,0,0,200,0");
            fbx.animate(bone, "Lcl Translation", "d|Z", 100);
            QCOMPARE(extentAt(Conversion(fbx).glb, 1),
                     kind == std::string("PreRotation") ? "-2,0,1 0,1,1" : "0,-1,1 2,0,1");
        }
    }

    void severalMeshesFollowOneSkeletonEvenIfOneHasItsBonesName() {
        Fbx fbx;
        const int head = fbx.addNode("Head", 0);
        const int bone = fbx.addNode("Head", 0);
        fbx.addSkin(fbx.addTriangle(head, "0,0,0,100,0,0,0,100,0"), bone);
        fbx.addSkin(fbx.addTriangle(fbx.addNode("Hat", 0, Fbx::vector("Lcl Translation", "0,200,0")),
                                    "0,0,0,100,0,0,0,100,0"),
                    bone, "0,200,0");
        fbx.animate(bone, "Lcl Translation", "d|X", 400);
        QCOMPARE(extentAt(Conversion(fbx).glb, 0.5), "2,0,0 3,3,0");
    }

    void shapeKeysPlay() {
        Fbx fbx;
        const int face = fbx.addTriangle(fbx.addNode("Face", 0), "0,0,0,100,0,0,0,100,0");
        fbx.animate(fbx.addShape(face, "200,0,0"), "DeformPercent", "d|DeformPercent", 100);

        const Conversion converted(fbx);
        QCOMPARE(extentAt(converted.glb, 0), "0,0,0 1,1,0");
        QCOMPARE(extentAt(converted.glb, 0.5), "0,0,0 2,1,0");
        QCOMPARE(converted.model.nodes[0].morphNames, Names{"key"});
    }

    void aFileOfOneClipConvertsAndAStockNameGivesWayToItsOwn() {
        Fbx fbx;
        fbx.clipName = "Armature|mixamo.com";
        fbx.animate(fbx.addNode("Hips", 0), "Lcl Rotation", "d|Y", 90);

        const Clip clip = Conversion("Running.fbx", {{"Running.fbx", fbx.text()}}).model.clips.at(0);
        QCOMPARE(clip.name, "Running");
        QCOMPARE(clip.duration, 1.0f);
    }

    void blendersLampsAndCamerasKeepTheirPowerConeAndRange() {
        Fbx fbx;
        fbx.creator = "Blender";
        const std::string hundredfold = Fbx::vector("Lcl Scaling", "100,100,100");
        fbx.addAttribute(fbx.addNode("Spot", 0, hundredfold), "Light",
                         Fbx::number("LightType", 2, "enum") + Fbx::number("Intensity", 100'000) +
                             Fbx::number("OuterAngle", 40) + Fbx::number("InnerAngle", 30));
        fbx.addAttribute(fbx.addNode("Eye", 0, hundredfold), "Camera",
                         Fbx::number("NearPlane", 10) + Fbx::number("FarPlane", 10'000));

        const Model model = Conversion(fbx).model;
        const ModelLight& spot = model.lights.at(0);
        QCOMPARE(Near(spot.intensity, spot.angle, spot.softness), Near(25.3303f, 40, 0.25f));
        QCOMPARE(Near(-model.nodes[0].placement[2]), Near(0, -1, 0));
        QCOMPARE(Near(-model.nodes[1].placement[2]), Near(1, 0, 0));
        QCOMPARE(Near(model.cameras.at(0).nearPlane, model.cameras.at(0).farPlane, 0), Near(0.1f, 100, 0));
    }

    void colladaHasItsUnitsNamesSpotsAndOneTimeline() {
        const std::string libraries =
            "<library_animations>" + colladaMove("one", 1) + colladaMove("two", 2) +
            "</library_animations><library_lights><light id='l'><technique_common><spot><color>1 1 1</color>"
            "<falloff_angle>40</falloff_angle><falloff_exponent>0.5</falloff_exponent></spot></"
            "technique_common></light>"
            "</library_lights><library_effects><effect id='e'><profile_COMMON><technique "
            "sid='c'><lambert><diffuse><color>1 0 0 1"
            "</color></diffuse></lambert></technique></profile_COMMON></effect></"
            "library_effects><library_materials><material "
            "id='red'><instance_effect url='#e'/></material></library_materials>";
        const Conversion converted(
            "cart.dae",
            {{"cart.dae", collada("<node id='one' name='Cart'><translate sid='t'>4 0 0</translate><node "
                                  "id='two' name='Load'><translate sid='t'>0 0 0</translate>"
                                  "<instance_geometry url='#g'/><instance_light url='#l'/></node></node>",
                                  libraries)}});

        QCOMPARE(converted.model.skeleton.names, (Names{"Cart", "Load"}));
        QCOMPARE(Near(converted.model.bounds.max), Near(1, 2, 0));
        QCOMPARE(converted.model.clips.size(), 1U);
        QCOMPARE(extentAt(converted.glb, 1), "3,0,0 4,2,0");
        QCOMPARE(Near(converted.model.lights.at(0).angle, converted.model.lights.at(0).softness, 0),
                 Near(40, 0.5f, 0));
        QCOMPARE(Near(converted.material().color), Near(0.8f, 0.8f, 0.8f));
    }

    void texturesAreFoundHoweverTheArtistNamedThem() {
        const Folder::Files files{{"kit/Maps/Red.PNG", pngOf({0xff0000ff})},
                                  {"kit/old/red.png", pngOf({0x0000ffff})},
                                  {"Textures/green.png", pngOf({0x00ff00ff})}};
        for (const char* name : {"Maps\\Red.PNG", "maps/red.png", "C:\\Users\\artist\\kit\\maps\\red.png",
                                 "/home/artist/maps/red.png", "maps/red.png  "}) {
            const Conversion converted = painted(std::string("map_Kd ") + name, files);
            QCOMPARE(converted.texel(kColorMap), glm::ivec4(255, 0, 0, 255));
            QCOMPARE(converted.material().color, glm::vec4(1));
        }
        QCOMPARE(painted("map_Kd green.png", files).texel(kColorMap), glm::ivec4(0, 255, 0, 255));
        VERIFY_CONTAINS(
            Conversion("a.obj", {{"a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}})
                .warnings.at(0),
            "gone.mtl");
    }

    void opacityRoughnessAndBumpMapsAreRepacked() {
        const Conversion converted =
            painted("map_Kd leaf.png\nmap_d holes.png\nmap_Pr rough.png\nmap_bump -bm 0.5 normals.png",
                    {{"kit/leaf.png", pngOf({0x00ff00ff})},
                     {"kit/holes.png", pngOf({0x000000ff, 0xffffffff})},
                     {"kit/rough.png", pngOf({0x404040ff})},
                     {"kit/normals.png", pngOf({0x8090ffff})}});
        QCOMPARE(converted.material().alphaMode, AlphaMode::Mask);
        QCOMPARE(converted.texel(kColorMap), glm::ivec4(0, 255, 0, 0));
        QCOMPARE(converted.texel(kColorMap, 1), glm::ivec4(0, 255, 0, 255));
        QCOMPARE(converted.texel(kMetallicRoughnessMap).g, 0x40);
        QCOMPARE(converted.texel(kNormalMap), glm::ivec4(0x80, 0x90, 255, 255));
        QCOMPARE(converted.material().normalScale, 0.5f);

        // Where the heights rise to the right, the normal leans to the left.
        const glm::ivec4 leaning =
            painted("bump heights.png", {{"kit/heights.png", pngOf({0x000000ff, 0x808080ff, 0xffffffff})}})
                .texel(kNormalMap, 0.5);
        QVERIFY(leaning.r < 127 && leaning.b > 250);
    }

    void aPlyWithoutFacesIsACloudOfSrgbPoints() {
        const Conversion converted(
            "a.ply",
            {{"a.ply",
              "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
              "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
              "0 0 0 255 128 0\n1 2 3 0 0 0\n"}});
        const Geometry& cloud = *converted.model.parts.at(0).geometry;
        QCOMPARE(cloud.topology, Topology::Points);
        QCOMPARE(cloud.indices.size(), 2U);
        QCOMPARE(Near(cloud.vertices[0].color * converted.material().color), Near(1, 0.21586f, 0));
    }

    void aSkinInBlendersColladaGoesWithItsArmature() {
        const auto numbers = [](const char* id, int count, const char* values, const char* type) {
            return fmt::format("<source id='{0}'><float_array id='{0}a' "
                               "count='{1}'>{2}</float_array><technique_common><accessor "
                               "source='#{0}a' count='1' stride='{1}'><param name='X' "
                               "type='{3}'/></accessor></technique_common></source>",
                               id, count, values, type);
        };
        const std::string skin =
            "<library_controllers><controller id='c'><skin source='#g'><bind_shape_matrix>1 0 0 0 0 1 0 0 0 "
            "0 1 0 0 0 0 1</bind_shape_matrix>"
            "<source id='j'><Name_array id='ja' count='1'>bone</Name_array><technique_common><accessor "
            "source='#ja' count='1'>"
            "<param name='JOINT' type='name'/></accessor></technique_common></source>" +
            numbers("m", 16, "1 0 0 -6 0 1 0 0 0 0 1 0 0 0 0 1", "float4x4") + numbers("w", 1, "1", "float") +
            "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' "
            "source='#m'/></joints><vertex_weights count='3'>"
            "<input semantic='JOINT' source='#j' offset='0'/><input semantic='WEIGHT' source='#w' "
            "offset='1'/><vcount>1 1 1</vcount>"
            "<v>0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>";
        const Conversion converted(
            "a.dae",
            {{"a.dae", collada("<node id='rig'><translate>6 0 0</translate><node id='bone' type='JOINT'/>"
                               "<node id='body'><instance_controller url='#c'/></node></node>",
                               skin)}});
        QCOMPARE(extentAt(converted.glb, 0), "3,0,0 4,2,0");
    }

    void aPlyThatIsCutOffIsRefusedAtOnce() {
        for (const char* format : {"ascii", "binary_little_endian"}) {
            const Folder folder;
            const std::string ply = fmt::format(
                "ply\nformat {} 1.0\nelement vertex 100000000\nproperty float x\nend_header\n0\n", format);
            VERIFY_CONTAINS(convertToGlb(folder.write("a.ply", ply)).error(), "cut off");
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(ConvertTest)
#include "convert_test.moc"
