#pragma once

#include "assets/files.h"

#include <QTemporaryDir>
#include <QUrl>
#include <thread>

namespace httplib {
class Server;
}

namespace diorama {

/// Serves a temporary folder to this computer alone, for as long as it lives.
class SiteServer {
public:
    static Result<std::unique_ptr<SiteServer>> start();
    SiteServer(const SiteServer&) = delete;
    SiteServer& operator=(const SiteServer&) = delete;
    ~SiteServer();

    fs::path folder() const { return folder_.path().toStdString(); }
    QUrl address() const { return address_; }

private:
    SiteServer();

    QTemporaryDir folder_;
    QUrl address_;
    std::unique_ptr<httplib::Server> server_;
    std::atomic<bool> hasEnded_ = false;
    std::jthread thread_;
};

} // namespace diorama
