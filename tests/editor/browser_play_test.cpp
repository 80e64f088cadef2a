#include "editor/project/site_server.h"
#include "tests/editor/driver.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QLineEdit>
#include <QRadioButton>
#include <fstream>

namespace diorama {
namespace {

/// The body, or else the status.
std::string fetched(const QUrl& address) {
    return runProgram("python3",
                      {"-c",
                       "import http.client, sys\n"
                       "link = http.client.HTTPConnection(sys.argv[1])\n"
                       "link.request('GET', sys.argv[2])\n"
                       "answer = link.getresponse()\n"
                       "print(answer.read().decode() or answer.status, end='')",
                       address.authority(), address.path()},
                      "/")
        .out;
}

} // namespace

class BrowserPlayTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theServerGivesItsFolderOnlyAtItsAddress() {
        std::unique_ptr<SiteServer> server = SiteServer::start().value();
        const fs::path folder = server->folder();
        std::ofstream(folder / "index.html") << "the page";

        QCOMPARE(server->address().host(), "127.0.0.1");
        QCOMPARE(fetched(server->address()), "the page");
        QCOMPARE(fetched(server->address().resolved(QUrl("/index.html"))), "404");
        QCOMPARE(fetched(server->address().adjusted(QUrl::StripTrailingSlash)), "302");

        server.reset();
        QVERIFY(!fs::exists(folder));
    }

    void theExportDialogSuggestsAFolderForEachPlatform() {
        Driver editor("{'id': 'crate'}");
        QStringList suggestions;
        editor.expectDialog([&](QDialog& dialog) {
            suggestions << dialog.findChild<QLineEdit*>()->text();
            Driver::click(*dialog.findChild<QRadioButton*>("exportForWeb"), {8, 8});
            suggestions << dialog.findChild<QLineEdit*>()->text();
            dialog.reject();
        });
        Driver::press(Qt::CTRL | Qt::Key_E);

        QCOMPARE(suggestions.value(1), suggestions.value(0) + "-web");
    }
};

} // namespace diorama

DIORAMA_SUITE(BrowserPlayTest)

#include "browser_play_test.moc"
