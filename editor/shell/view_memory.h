#pragma once

#include "editor/project/document_host.h"
#include "editor/viewport/orbit_camera.h"

#include <map>

namespace diorama {

class Viewport;

/// Keeps each scene's camera, and what is hidden, locked and expanded in it, in the user's settings.
/// In case of a crash, its journal gets most of that at once, with the order of the tabs.
class ViewMemory final : public QObject {
    Q_OBJECT

public:
    ViewMemory(DocumentHost& host, Viewport& viewport);

    /// Of all the open scenes. One that is closed is stored by itself.
    void storeAll();

    /// The current scene's places for the camera, which are numbered.
    void keepBookmark(int number);
    void visitBookmark(int number);

private:
    void store(const Document& document);
    void recall(Document& document);
    void journalAll();
    void recover(Document& document, const Value& state);
    void showCamera();
    void frameOnceLoaded();

    DocumentHost& host_;
    Viewport& viewport_;
    std::map<const Document*, OrbitCamera> cameras_;

    /// How a scene was framed while its models were still loading.
    std::optional<OrbitCamera> provisional_;

    Throttle journaling_{200, [this] { journalAll(); }};
};

// In a journal's state: the place of the scene's tab, and whether it was the current one.
inline constexpr const char* kTabPlaceKey = "tab";
inline constexpr const char* kIsCurrentTabKey = "isCurrent";

} // namespace diorama
