#include "assets/asset_cache.h"
#include "editor/features/render/render_feature.h"
#include "editor/model/selected.h"
#include "editor/project/import/written_files.h"
#include "engine/render/components.h"
#include "engine/render/material_feature.h"
#include "engine/scene/check.h"
#include "serialization/atomic_file.h"
#include "serialization/json/json_writer.h"

namespace diorama {
namespace {

/// A material file maps its images plainly and smooths them, and has no place for the rarer maps and factors.
bool fitsAFile(const PbrMaterial& material) {
    const PbrMaterial plain;
    const bool hasRareParts =
        std::ranges::any_of(std::span(material.maps).subspan(kCoreMapSlots),
                            [](const Texture& map) { return map.image != nullptr; }) ||
        material.specularColor != plain.specularColor ||
        material.attenuationColor != plain.attenuationColor || material.anisotropyRotation != 0 ||
        material.iridescenceIor != plain.iridescenceIor || material.thickestFilm != plain.thickestFilm;

    return !hasRareParts && std::ranges::all_of(material.maps, [](const Texture& map) {
        return !map.image || (map.uvTransform == glm::mat3x2(1) && !map.usesSecondUv && map.smooth &&
                              map.wrapU != Wrap::Mirror && map.wrapV != Wrap::Mirror);
    });
}

std::string asFileName(std::string_view name) {
    QString plain = toQt(name.substr(0, 60));
    for (QChar& letter : plain) {
        if (!letter.isLetterOrNumber() && letter != '-') {
            letter = '_';
        }
    }
    return plain.toStdString();
}

/// Writes materials and their images into the project. What is there already with the same contents is used
/// again, so that all models of a kit come to share one.
class Extractor {
public:
    explicit Extractor(EntitySource& source)
        : root_(source.world().assets().root()), written_(std::make_shared<WrittenFiles>(source)) {}

    Result<std::string> extract(const PbrMaterial& material) {
        Value fields = factorsOf(material);

        // In the order of MapSlot.
        constexpr std::array kMaps{"texture", "metallic_roughness_map", "normal_map", "occlusion_map",
                                   "emission_map"};
        for (std::size_t slot = 0; slot < kCoreMapSlots; ++slot) {
            if (const std::shared_ptr<const Image>& image = material.maps.at(slot).image) {
                const std::string bytes = image->file.empty() ? encodePng(*image) : image->file;
                Result<std::string> path = store(fmt::format("textures/{}_{}", asFileName(material.name),
                                                             slot == kColorMap ? "color" : kMaps.at(slot)),
                                                 isJpeg(bytes) ? ".jpg" : ".png", bytes);
                if (!path) {
                    return path;
                }
                fields = fields.with(kMaps.at(slot), *path);
            }
        }
        return store("materials/" + asFileName(material.name), kMaterialSuffix, jsonDocument(fields, 1));
    }

    const std::shared_ptr<WrittenFiles>& written() const { return written_; }

private:
    static Value factorsOf(const PbrMaterial& material) {
        const auto colorOf = [](const glm::vec4& linear) {
            const glm::vec4 rgba =
                glm::clamp(glm::vec4(glm::vec3(Color::fromLinear(linear).rgba), linear.a), 0.0f, 1.0f);
            return Value::numbers({&rgba.x, rgba.a < 1 ? 4U : 3U});
        };

        std::vector<Member> fields{{"diorama", kFormatVersion},
                                   {"color", colorOf(material.color)},
                                   {"metallic", std::clamp(material.metallic, 0.0f, 1.0f)},
                                   {"roughness", std::clamp(material.roughness, 0.0f, 1.0f)}};
        const auto addIf = [&](bool differs, const char* name, const Value& value) {
            if (differs) {
                fields.push_back({name, value});
            }
        };

        const float strength =
            std::max({material.emission.r, material.emission.g, material.emission.b, 1.0f});
        addIf(material.emission != glm::vec3(0) || material.maps[kEmissionMap].image, "emission",
              colorOf({material.emission / strength, 1}));
        addIf(strength > 1, "emission_strength", strength);
        addIf(material.normalScale != 1, "normal_scale", material.normalScale);
        const std::shared_ptr<const Image>& colors = material.maps[kColorMap].image;
        addIf(material.alphaMode != AlphaMode::Opaque || material.color.a < 1 || (colors && colors->hasAlpha),
              "alpha",
              std::array{"opaque", "cutout", "blend"}.at(static_cast<std::size_t>(material.alphaMode)));
        addIf(material.alphaMode == AlphaMode::Mask, "cutoff", std::clamp(material.alphaCutoff, 0.0f, 1.0f));
        addIf(material.doubleSided, "double_sided", true);
        addIf(material.unlit, "unlit", true);

        const PbrMaterial plain;
        for (const auto& [name, number] :
             {std::pair("transmission", &PbrMaterial::transmission),
              std::pair("thickness", &PbrMaterial::thickness), std::pair("ior", &PbrMaterial::ior),
              std::pair("specular", &PbrMaterial::specular), std::pair("clearcoat", &PbrMaterial::clearcoat),
              std::pair("clearcoat_roughness", &PbrMaterial::clearcoatRoughness),
              std::pair("sheen_roughness", &PbrMaterial::sheenRoughness),
              std::pair("iridescence", &PbrMaterial::iridescence),
              std::pair("anisotropy", &PbrMaterial::anisotropy)}) {
            addIf(material.*number != plain.*number, name, material.*number);
        }
        addIf(material.sheenColor != plain.sheenColor, "sheen", colorOf({material.sheenColor, 1}));
        return Value::object(std::move(fields));
    }

    Result<std::string> store(const std::string& stem, const char* ending, const std::string& bytes) {
        std::error_code error;
        std::string path = stem + ending;
        for (int number = 2; fs::exists(fs::symlink_status(root_ / path, error)); ++number) {
            if (readFile(root_ / path) == bytes) {
                return path;
            }
            path = fmt::format("{}_{}{}", stem, number, ending);
        }

        written_->willWrite(root_ / path);
        fs::create_directories((root_ / path).parent_path(), error);
        return writeAtomically(root_ / path, bytes).map([&] { return path; });
    }

    fs::path root_;
    std::shared_ptr<WrittenFiles> written_;
};

/// Adds the edit that has an entity use the files of its model's materials. Gives the names of those that fit
/// no file.
Result<Names> extractFrom(const World& world, Entity entity, Extractor& extractor, Edits& out) {
    const LoadedModel& loaded = *world.get<LoadedModel>(entity);
    const std::shared_ptr<const MaterialDetails>& details = world.get<Material>(entity)->details;

    std::vector<Value> slots;
    std::set<std::string> seen;
    const auto addSlot = [&](const std::string& name, const std::string& path) {
        slots.push_back(Value::object({{"key", name}, {"name", name}, {"source", path}}));
    };
    if (details) {
        for (const auto& [name, path] : details->slots) {
            if (!path.empty() && seen.insert(name).second) {
                addSlot(name, path);
            }
        }
    }

    Names unfit;
    for (const Part& part : loaded.model->parts) {
        const PbrMaterial& material = *part.materialIn(loaded.variant);
        if (!seen.insert(material.name).second) {
            continue;
        }

        if (!fitsAFile(material)) {
            unfit.push_back(material.name);
        } else if (const Result<std::string> path = extractor.extract(material)) {
            addSlot(material.name, *path);
        } else {
            return tl::unexpected(path.error());
        }
    }

    if (seen.size() == 1 && slots.size() == 1) {
        out.emplace_back(
            SetValue{world.id(entity), fieldPath("material", "source"), slots.front()["source"]});
    } else if (!slots.empty()) {
        out.emplace_back(
            SetValue{world.id(entity), fieldPath("material", "slots"), Value::list(std::move(slots))});
    }
    return unfit;
}

Result<Change> planExtraction(EntitySource& source, const Value& /*parameters*/) {
    const World& world = source.world();
    Change change{QObject::tr("Extract the Materials of %1").arg(subjectText(world, source.selection()))};
    Extractor extractor(source);
    std::set<std::string> unfit;

    for (const std::string& id : source.selection()) {
        const Entity entity = world.find(id);
        const auto* mesh = world.get<Mesh>(entity);
        if (mesh == nullptr || mesh->source.starts_with("builtin:") ||
            world.get<LoadedModel>(entity) == nullptr ||
            (world.get<Material>(entity)->details && world.get<Material>(entity)->details->source)) {
            continue;
        }

        const Result<Names> left = extractFrom(world, entity, extractor, change.edits);
        if (!left) {
            extractor.written()->takeBack();
            return failure("No material was extracted: {}", left.error());
        }
        unfit.insert(left->begin(), left->end());
    }

    if (change.edits.empty() && unfit.empty()) {
        return failure("Select a model that still has its own materials.");
    }
    if (!extractor.written()->empty()) {
        extractor.written()->finish();
        change.fileOperations.push_back(extractor.written());
    }

    Q_EMIT source.notice(
        unfit.empty()
            ? QObject::tr("The materials are in materials/, and the model now uses those.")
            : QObject::tr("These stay in the model, since a material file cannot describe them: %1.")
                  .arg(listToQt(Names(unfit.begin(), unfit.end()))));
    return change;
}

} // namespace

void addMaterialCommands(EditorFeature& feature) {
    feature.commands.push_back(
        {"extract-materials", QObject::tr("E&xtract Materials"), {}, {}, planExtraction});
}

} // namespace diorama
