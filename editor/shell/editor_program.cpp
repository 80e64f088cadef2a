#include "editor/shell/editor_program.h"

#include "editor/shell/main_window.h"
#include "editor/shell/recovery.h"
#include "editor/viewport/open_gl.h"
#include "editor/widgets/theme.h"

#include <QApplication>
#include <QCommandLineParser>

#include <clocale>

namespace diorama {
namespace {

constexpr const char* kUsage = R"(Edits Diorama scenes.
Usage: diorama-editor [TARGET | --example NAME] [--script FILE.lua [--headless]] [--recover]

  TARGET             A scene file, or a project's folder; without one, the start page
  --example NAME     Open your own copy of an example, such as showcase
  --script FILE.lua  Run an editor script once the window is open; if it fails, exit 1
  --headless         Run the script without a window or a display, and exit at its end
  --recover          Restore the unsaved work that a crash has left, without asking
  -h, --help         Print this help and exit
  --version          Print the version and exit
)";

int fail(int status, std::string_view message) {
    fmt::print(stderr, "diorama-editor: error: {}\n", message);
    return status;
}

int withOutputChecked(int status) {
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? status
                                                                : fail(1, "cannot write to standard output");
}

/// An argument as the shell gave it, since Qt's copy has lost whatever is not UTF-8.
fs::path originalArgument(const QString& argument, std::span<char*> all) {
    const auto found = std::ranges::find_if(all, [&](const char* each) { return argument == each; });
    return found != all.end() ? *found : "";
}

/// Qt aborts when it finds no display, and blames its installation.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtFatalMsg) {
        std::_Exit(
            fail(1, "there is no display to open a window on; set DISPLAY, or use 'diorama run --headless'"));
    }
    if (type != QtInfoMsg) {
        fmt::print(stderr, "{}\n", message.toStdString());
    }
}

/// Without a display Qt warns of the viewport, which is never shown then.
void dropViewportWarning(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
    if (!message.startsWith("QOpenGLWidget")) {
        fmt::print(stderr, "{}\n", message.toStdString());
    }
}

/// On Wayland, Qt can neither hold the pointer for a game nor place a window. Through Xwayland it can do
/// both.
bool prefersXwayland() {
    return qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") &&
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") && !qEnvironmentVariableIsEmpty("DISPLAY");
}

/// With a script, all that the console shows goes to the terminal too.
void runWhenOpen(MainWindow& window, const QString& script, bool isHeadless) {
    const auto print = [](const QString& text) {
        const std::string line = text.toStdString() + '\n';
        std::fwrite(line.data(), 1, line.size(), stdout);
        std::fflush(stdout);
    };
    const auto report = [](const Diagnostic& diagnostic) {
        fmt::print(stderr, "{}\n", diagnostic.textWithCallers());
    };

    QObject::connect(&window.scripts(), &ScriptRunner::printed, print);
    QObject::connect(&window.play(), &PlayControls::printed, print);
    QObject::connect(&window.scripts(), &ScriptRunner::reported, report);
    QObject::connect(&window.play(), &PlayControls::reported, report);
    QObject::connect(&window.exporter(), &ExportCommand::reported, report);

    QTimer::singleShot(0, &window, [&window, script, isHeadless] {
        if (!window.scripts().run(script.toStdString(), isHeadless)) {
            QApplication::exit(1);
        }
    });
}

int showEditor(const Schema& schema, const EditorFeature& feature, const fs::path& target,
               const QCommandLineParser& options) {
    const QString script = options.value("script");
    const bool recovers = options.isSet("recover");
    const bool isHeadless = options.isSet("headless");
    if (const Result<void> usable = isHeadless ? Result<void>() : checkOpenGl(); !usable) {
        return fail(1, usable.error());
    }

    MainWindow window(schema, feature);
    Diagnostics diagnostics;
    std::unique_ptr<Document> document = target.empty() ? nullptr : window.host().read(target, diagnostics);
    if (!target.empty() && !document) {
        for (const Diagnostic& diagnostic : diagnostics) {
            fmt::print(stderr, "{}\n", diagnostic.text());
        }
        if (!script.isEmpty()) {
            return 1;
        }
    }

    window.setVisible(!isHeadless);
    if (!target.empty()) {
        window.host().adopt(std::move(document), diagnostics);
    }
    if (recovers || script.isEmpty()) {
        recoverWork(window.host(), window, {.asks = !recovers, .isForScript = !script.isEmpty()});
    }

    if (!script.isEmpty()) {
        if (window.host().documents().empty()) {
            window.host().newScene();
        }
        runWhenOpen(window, script, isHeadless);
    }
    return QApplication::exec();
}

} // namespace

int runEditor(const Schema& schema, int argc, char** argv) {
    return runEditor(schema, {}, argc, argv);
}

int runEditor(const Schema& schema, const EditorFeature& feature, int argc, char** argv) {
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption(QStringList{"h", "help"}), QCommandLineOption("version"),
                       QCommandLineOption("recover"), QCommandLineOption("headless"),
                       QCommandLineOption("example", "", "NAME"), QCommandLineOption("script", "", "FILE")});
    if (!parser.parse(QStringList(argv, argv + argc)) ||
        parser.positionalArguments().size() + parser.values("example").size() > 1) {
        const QString reason =
            parser.errorText().isEmpty() ? "It opens one target at a time." : parser.errorText();
        return fail(2, reason.toStdString() + " See 'diorama-editor --help'.");
    }
    if (parser.isSet("help") || parser.isSet("version")) {
        fmt::print("{}", parser.isSet("help") ? kUsage : "diorama-editor " DIORAMA_VERSION "\n");
        return withOutputChecked(0);
    }

    if (parser.isSet("headless")) {
        if (!parser.isSet("script")) {
            return fail(2, "--headless needs a --script to run. See 'diorama-editor --help'.");
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }

    const bool usesXwayland = prefersXwayland();
    if (usesXwayland) {
        qputenv("QT_QPA_PLATFORM", "xcb;wayland");
    }

    chooseSurfaceFormat();
    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    QApplication application(argc, argv);
    qInstallMessageHandler(parser.isSet("headless") ? dropViewportWarning : usual);
    if (usesXwayland) {
        // Programs that the editor starts make their own choice.
        qunsetenv("QT_QPA_PLATFORM");
    }

    // Qt has just adopted the user's locale, in which scripts would print, compare and date things otherwise
    // than in the player. Only typing needs it.
    std::setlocale(LC_ALL, "C");
    std::setlocale(LC_CTYPE, "");

    QApplication::setOrganizationName("diorama");
    QApplication::setApplicationName("diorama-editor");
    QApplication::setDesktopFileName("org.diorama.Editor");
    theme::apply();
    const Result<fs::path> target =
        parser.isSet("example")
            ? exampleFolder(parser.value("example"))
            : originalArgument(parser.positionalArguments().value(0), {argv, argv + argc});
    if (!target) {
        return fail(1, target.error());
    }
    return withOutputChecked(showEditor(schema, feature, *target, parser));
}

} // namespace diorama
