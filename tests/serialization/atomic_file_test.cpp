#include "serialization/atomic_file.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <csignal>
#include <sys/resource.h>

namespace diorama {

class AtomicFileTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsPermissionsAndLinks() {
        const Folder folder;
        const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
        fs::permissions(folder.write("real", "old"), permissions);
        fs::create_symlink("real", folder / "link");

        QVERIFY(writeAtomically(folder / "link", "new"));
        QCOMPARE(folder.read("real"), "new");
        QVERIFY(fs::is_symlink(folder / "link"));
        QCOMPARE(fs::status(folder / "real").permissions(), permissions);
    }

    void aWriteThatFailsHalfwayLeavesTheOldFileAndNoOther() {
        const Folder folder;
        folder.write("scene", "old");

        // A limit on the size of files stands in for a full disk.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        const Result<void> written = writeAtomically(folder / "scene", std::string(10'000, 'x'));
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);

        QVERIFY(!written);
        VERIFY_CONTAINS(written.error(), "scene");
        QCOMPARE(folder.read("scene"), "old");
        QCOMPARE(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    }
};

} // namespace diorama

DIORAMA_SUITE(AtomicFileTest)
#include "atomic_file_test.moc"
