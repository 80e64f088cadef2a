#include "engine/schema/describe.h"
#include "engine/schema/recipe.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

struct Seed {};
struct Sprout {};
struct Plant {};

InitResult<Sprout> sow(AssetCache& /*assets*/, const Seed& /*seed*/) {
    return Sprout();
}
InitResult<Plant> grow(AssetCache& /*assets*/, const Sprout& /*sprout*/) {
    return Plant();
}
InitResult<Sprout> cut(AssetCache& /*assets*/, const Plant& /*plant*/) {
    return Sprout();
}

Schema garden() {
    Schema schema;
    describeComponent<Seed>(schema, "seed", "");
    describeDerived<Sprout>(schema, "sprout");
    describeDerived<Plant>(schema, "plant");
    describeTransform(schema, "grow", "", grow);
    describeTransform(schema, "sow", "", sow);
    describeTransform(schema, "cut", "", cut);

    schema.policies.add({.name = "growing", .transforms = {"grow"}});
    schema.policies.add({.name = "sown", .components = {"seed"}, .transforms = {"sow"}});
    schema.policies.add({.name = "cutting", .transforms = {"cut"}});
    schema.policies.add({.name = "flower", .requirements = {"growing", "sown"}});
    schema.policies.add({.name = "paved", .conflicts = {"sown"}});
    return schema;
}

std::string problemsOf(const Names& policies, const std::optional<Names>& allowed = {}) {
    const Schema schema = garden();
    return textOf(RecipeBook(schema, allowed).resolve(policies).problems);
}

template <class T>
Names namesOf(const std::vector<const T*>& items) {
    Names names;
    names.reserve(items.size());
    for (const T* item : items) {
        names.push_back(item->name);
    }
    return names;
}

} // namespace

class RecipeTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bringsRequirementsAndOrdersTransformsByTheirInputs() {
        const Schema schema = garden();
        const RecipeBook book(schema);
        const Recipe& recipe = book.resolve({"flower"});

        QCOMPARE(textOf(recipe.problems), "");
        QCOMPARE(namesOf(recipe.policies), (Names{"growing", "sown", "flower"}));
        QCOMPARE(namesOf(recipe.transforms), (Names{"sow", "grow"}));
        QCOMPARE(schema.namesOf(recipe.components), (Names{"seed", "sprout", "plant"}));
        QCOMPARE(recipe.requirersOf(*schema.policies.find("sown")), Names{"flower"});
    }

    void resolvesEachListOnce() {
        const Schema schema = garden();
        const RecipeBook book(schema);
        const Recipe* first = &book.resolve({"flower"});

        QVERIFY(&book.resolve({"sown"}) != first);
        QCOMPARE(&book.resolve({"flower"}), first);
    }

    void reportsAnUnknownPolicy() {
        VERIFY_CONTAINS(problemsOf({"flwoer"}), "unknown policy 'flwoer'; did you mean 'flower'?");
        VERIFY_CONTAINS(problemsOf({"seed"}), "did you mean 'sown', which brings that component?");
    }

    void reportsAConflictWithWhatBroughtIt() {
        VERIFY_CONTAINS(problemsOf({"flower", "paved"}),
                        "'sown' (required by 'flower') conflicts with 'paved'");
        VERIFY_CONTAINS(problemsOf({"paved", "sown"}), "'paved' conflicts with 'sown'");
    }

    void reportsAnInputThatNothingProvides() {
        VERIFY_CONTAINS(problemsOf({"growing"}),
                        "'grow' needs 'sprout', which nothing provides; add the policy 'sown'");
    }

    void reportsTwoProducersOfOneOutput() {
        VERIFY_CONTAINS(problemsOf({"flower", "cutting"}), "'sow' and 'cut' both produce 'sprout'");
    }

    void reportsACycleWithItsPath() {
        VERIFY_CONTAINS(problemsOf({"growing", "cutting"}), "grow -> cut -> grow");
    }

    void allowsOnlyTheProjectsPoliciesAndWhatTheyRequire() {
        QCOMPARE(problemsOf({"sown"}, Names{"flower"}), "");
        VERIFY_CONTAINS(problemsOf({"paved"}, Names{"flower"}), "does not allow the policy 'paved'");
    }

    void letsPoliciesRequireEachOther() {
        Schema schema;
        schema.policies.add({.name = "hen", .requirements = {"egg"}});
        schema.policies.add({.name = "egg", .requirements = {"hen"}});

        QCOMPARE(namesOf(RecipeBook(schema).resolve({"hen"}).policies), (Names{"egg", "hen"}));
    }
};

} // namespace diorama

DIORAMA_SUITE(RecipeTest)
#include "recipe_test.moc"
