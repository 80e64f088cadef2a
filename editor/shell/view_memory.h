#pragma once

#include "editor/shell/document_host.h"
#include "editor/viewport/orbit_camera.h"

#include <map>

namespace diorama {

class Viewport;

/// Keeps each scene's camera, and what is hidden, locked and expanded in it, in the user's settings.
class ViewMemory final : public QObject {
    Q_OBJECT

public:
    ViewMemory(DocumentHost& host, Viewport& viewport);

    /// Of all the open scenes. One that is closed is stored by itself.
    void storeAll();

private:
    void store(const Document& document);
    void recall(Document& document);
    void showCamera();
    void frameOnceLoaded();

    DocumentHost& host_;
    Viewport& viewport_;
    std::map<const Document*, OrbitCamera> cameras_;

    /// How a scene was framed while its models were still loading.
    std::optional<OrbitCamera> provisional_;
};

} // namespace diorama
