#include "editor/shell/command_palette.h"

#include "editor/model/text.h"
#include "editor/panels/hierarchy/entity_search.h"
#include "editor/widgets/actions.h"
#include "editor/widgets/chooser.h"
#include "editor/widgets/theme.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QPointer>
#include <algorithm>

namespace diorama {
namespace {

constexpr std::string_view kActionKey = "action ";
constexpr std::string_view kEntityKey = "entity ";

void addCommands(const std::vector<Command>& commands, const QString& words, std::vector<Choice>& out) {
    for (std::size_t index = 0; index < commands.size(); ++index) {
        const auto& [action, menu] = commands[index];
        const QString title = action ? action->text().remove('&') : QString();
        const auto isNamed = [&, whole = menu + ' ' + title](const QString& word) {
            return whole.contains(word, Qt::CaseInsensitive);
        };

        if (action && action->isEnabled() &&
            std::ranges::all_of(words.split(' ', Qt::SkipEmptyParts), isNamed)) {
            const QString keys = action->shortcut().toString(QKeySequence::NativeText);
            out.push_back({fmt::format("{}{}", kActionKey, index), title,
                           keys.isEmpty() ? menu : menu + "  ·  " + keys, action->icon()});
        }
    }
}

void addEntities(const EntitySource& source, const QString& words, std::vector<Choice>& out) {
    const World& world = source.world();
    const EntitySearch search(words);

    if (!words.isEmpty()) {
        for (Entity entity = world.firstChild({}); entity && out.size() < kMostChoices;
             entity = world.next(entity)) {
            if (search.matches(source, entity)) {
                const Entity parent = world.parent(entity);
                out.push_back({std::string(kEntityKey) + world.id(entity), toQt(world.label(entity)),
                               parent ? QObject::tr("Entity in %1").arg(toQt(world.label(parent)))
                                      : QObject::tr("Entity"),
                               theme::entityIcon(world.recipe(entity))});
            }
        }
    }
}

} // namespace

void showCommandPalette(QMainWindow& window, CurrentSource& source) {
    const std::vector<Command> commands = commandsIn(*window.menuBar());

    const auto search = [commands, &source](const QString& words) {
        std::vector<Choice> choices;
        addCommands(commands, words, choices);
        addEntities(*source, words, choices);
        std::ranges::stable_partition(choices, [&](const Choice& choice) {
            return choice.title.startsWith(words, Qt::CaseInsensitive);
        });
        return choices;
    };

    auto* chooser = new Chooser(&window, QObject::tr("Search commands and entities"), search,
                                Chooser::Place::TopOfWindow);

    // Queued, so that an action which opens a dialog runs once the list is gone.
    QObject::connect(chooser, &Chooser::chosen, &window, [commands, &source](const std::string& key) {
        if (key.starts_with(kEntityKey)) {
            source->select({key.substr(kEntityKey.size())});
        } else if (QAction* action = commands.at(std::stoul(key.substr(kActionKey.size()))).action) {
            QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
        }
    });
}

} // namespace diorama
