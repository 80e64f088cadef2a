#include "editor/project/site_server.h"

#include <QUuid>
#include <httplib.h>

namespace diorama {

SiteServer::SiteServer() : server_(std::make_unique<httplib::Server>()) {}

Result<std::unique_ptr<SiteServer>> SiteServer::start() {
    constexpr const char* kLoopback = "127.0.0.1";

    std::unique_ptr<SiteServer> site(new SiteServer);
    if (!site->folder_.isValid()) {
        return failure("cannot make a temporary folder: {}", site->folder_.errorString().toStdString());
    }

    // Other users of this computer, and other pages in the browser, cannot guess it.
    const std::string path = "/" + QUuid::createUuid().toString(QUuid::Id128).toStdString();
    httplib::Server& server = *site->server_;
    server.set_mount_point(path, site->folder().string(), {{"Cache-Control", "no-store"}});

    server.set_pre_routing_handler([path](const httplib::Request& request, httplib::Response& response) {
        if (request.path != path) {
            return httplib::Server::HandlerResponse::Unhandled;
        }

        // Without its last slash, the page would look for its files one folder up.
        response.set_redirect(path + "/");
        return httplib::Server::HandlerResponse::Handled;
    });

    // A connection that stayed open would hold up the editor as it quits.
    server.set_keep_alive_max_count(1);
    server.set_keep_alive_timeout(1);

    const int port = server.bind_to_any_port(kLoopback);
    if (port < 0) {
        return failure("cannot open a port on {}", kLoopback);
    }

    site->address_ = QString::fromStdString(fmt::format("http://{}:{}{}/", kLoopback, port, path));
    site->thread_ = std::jthread([&server, &hasEnded = site->hasEnded_] {
        server.listen_after_bind();
        hasEnded = true;
    });
    return site;
}

SiteServer::~SiteServer() {
    // Stopping does nothing until the thread has begun to listen.
    while (thread_.joinable() && !hasEnded_ && !server_->is_running()) {
        std::this_thread::yield();
    }
    server_->stop();
}

} // namespace diorama
