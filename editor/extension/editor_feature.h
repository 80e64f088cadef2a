#pragma once

#include "editor/extension/field_editor.h"
#include "editor/extension/tool.h"
#include "editor/model/current_source.h"
#include <QImage>

class QMenu;
class QUndoGroup;

namespace diorama {

class Thumbnails;

/// A point of the current entity that can be dragged along a line, or within a plane.
struct PointHandle {
    glm::vec3 position;
    /// Of length 1.
    glm::vec3 direction;

    /// As in "Undo Set Range".
    QString label;

    /// The edits for a drag of so many metres from where it began. With none, the drag stays where it was
    /// last.
    std::function<Edits(float metres)> moveBy;

    /// In place of that: the edits for a drag to a point of the plane that lies across `direction`.
    std::function<Edits(const glm::vec3& point)> moveTo;

    /// It snaps unless Ctrl is held, rather than only then.
    bool prefersSnapping = false;

    /// It is drawn smaller.
    bool isMinor = false;
};

/// Adds those that an entity has.
using HandleType = std::function<void(const World&, Entity, std::vector<PointHandle>& out)>;

struct PanelContext {
    CurrentSource& source;
    const EditorFeature& features;
    QUndoGroup& history;

    /// For a panel's context menus.
    QMenu& createMenu;
    QMenu& entityMenu;

    Thumbnails& thumbnails;
};

struct PanelType {
    /// The layout is remembered by it.
    QString name;

    /// Panels at the bottom are tabs of one another.
    Qt::DockWidgetArea area = Qt::BottomDockWidgetArea;

    /// The widget's window title is the panel's.
    std::function<QWidget*(const PanelContext&)> make;
};

struct FieldEditorType {
    std::function<bool(const FieldBinding&)> suits;
    std::function<FieldEditor*(const FieldBinding&)> make;
};

/// An entity to start from.
struct Preset {
    SceneEntity entity;
    QString icon;
    /// Above the place where it is created, so that it stands on the ground.
    float height = 0;
    /// A field that must name a file, which the user is asked for.
    Path asset;
    bool hasPlace = true;

    /// The menu draws a line between groups.
    QString group;

    std::vector<SceneEntity> children;

    /// For the menu, where that differs from its name.
    QString title;

    /// The title of its submenu, if it has one.
    QString menu;

    SceneEntity placedAt(glm::vec3 ground) const;
};

/// An icon in the viewport for entities that have no mesh. It can be clicked.
struct MarkerType {
    /// Null for a type that only draws what is selected.
    std::function<std::vector<Entity>(const World&)> liveEntities;

    /// Within 9 pixels of `centre`.
    std::function<void(Sketch&, glm::vec2 centre)> drawIcon;

    /// Called for each selected entity, of any kind, to show how far it reaches.
    std::function<void(Sketch&, const Projector&, const World&, Entity)> drawSelected;
};

struct ThumbnailRequest {
    std::string path;

    /// It does not wait. After a miss, the request is made again once the file has loaded.
    AssetCache& assets;

    /// A picture of entities, each given as in a scene. It is null if they have no mesh.
    std::function<Result<QImage>(const std::vector<Value>& entities)> render;

    /// For the tooltip.
    QString& remark;
};

struct ThumbnailType {
    std::string assetKind;
    std::function<Result<QImage>(const ThumbnailRequest&)> make;
};

/// Something to do to the selection, as an entry of the Entity menu.
struct CommandType {
    /// It also names the action, and the icon if there is one.
    QString name;
    QString title;

    /// The title of its submenu, if it has one.
    QString menu;
    QKeySequence shortcut;

    /// Works out what to do. An error is shown as it is. A Change without edits only selects.
    std::function<Result<Change>(EntitySource&, const Value& parameters)> plan;

    /// With any, a form asks for them first, and the scene previews the plan meanwhile.
    Fields parameters;
    QString help;
};

/// The name of an entity's icon in the hierarchy, or empty for that of its policy.
using IconChoice = std::function<QString(const World&, Entity)>;

/// Lets some seconds pass for those of the selected entities that move by themselves, such as particles,
/// while the scene is not playing. It gives whether there were any.
using PreviewType = std::function<bool(const EntitySource&, double seconds)>;

/// Makes a widget for the status bar, which hides itself while it has nothing to say.
using StatusType = std::function<QWidget*(CurrentSource&)>;

/// What a feature adds to the editor. The built-in ones come the same way, and where two field editors or
/// thumbnails suit, the later one is taken.
struct EditorFeature {
    std::vector<ToolType> tools;
    std::vector<HandleType> handles;
    std::vector<PanelType> panels;
    std::vector<FieldEditorType> fieldEditors;
    std::vector<Preset> presets;
    std::vector<MarkerType> markers;
    std::vector<ThumbnailType> thumbnails;
    std::vector<CommandType> commands;
    std::vector<IconChoice> icons;
    std::vector<PreviewType> previews;
    std::vector<StatusType> statuses;

    void add(const EditorFeature& other);
};

} // namespace diorama
