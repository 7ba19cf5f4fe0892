package deliberate.internal.livepolicy;

import static deliberate.internal.contract.TestFleet.await;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Refusal;
import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.activepolicy.PolicyTexts;
import deliberate.internal.activepolicy.ShadowPolicy;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.StoreUnderTest;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.json.Json;
import deliberate.internal.notice.Notices;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PublishedPolicyContractTest extends FleetContract {
  private static final String FOLLOWS = "policy: {source: store}\n";
  private static final PolicyVersion.Scope ALL = new PolicyVersion.Scope(null, false);
  private static final PolicyVersion.Scope SHOP = new PolicyVersion.Scope("shop", false);

  private PolicyVersions versions;

  @BeforeEach
  void openStore() {
    versions = fleet.start("").engine.store().policies();
  }

  @Test
  void callsAreRefusedUntilAVersionComesAndAServicesOwnReplacesTheOneForAll() throws Exception {
    TestFleet.Replica shop = fleet.start(FOLLOWS + "labels: {service: shop}\n");
    TestFleet.Replica bank = fleet.start(FOLLOWS + "labels: {service: bank}\n");
    assertThat(stoppedBy(shop, "pay")).isEqualTo("no-policy");
    assertThat(said()).contains("every call is refused");

    publish(ALL, denying("first"), null);
    await(() -> "first".equals(stoppedBy(shop, "pay")));
    publish(SHOP, denying("own"), null);
    publish(ALL, denying("second"), null);
    await(() -> "second".equals(stoppedBy(bank, "pay")) && "own".equals(stoppedBy(shop, "pay")));
    assertThat(stoppedBy(shop, "look")).isNull();

    publish(SHOP, "", null);
    await(() -> said().contains("(take policy version 3): added second; removed own"));
    assertThat(stoppedBy(shop, "pay")).isEqualTo("second");
    assertThat(
            fleet.lines("policy_changed").stream().map(line -> Json.at(line, "change", "removed")))
        .contains(List.of("own"));
  }

  @Test
  void aProcessThatStartsInAnOutageUsesTheLastVersionItSawAndWithNoneRefuses() throws Exception {
    publish(ALL, denying("first"), null);
    fleet.start(FOLLOWS);
    String stranger = FOLLOWS.replace("}", ", pubkey: " + pubkey(SigningKey.generate()) + "}");
    TestFleet.Replica restarted;
    try (AutoCloseable outage = StoreUnderTest.current().outage(dir)) {
      restarted = fleet.start(FOLLOWS);
      assertThat(stoppedBy(restarted, "pay")).isEqualTo("first");
      assertThat(stoppedBy(restarted, "look")).isNull();
      assertThat(stoppedBy(fleet.start(stranger), "look")).isEqualTo("no-policy");
    }
    await(this::isStoreBack);
    publish(ALL, denying("second"), null);
    await(() -> "second".equals(stoppedBy(restarted, "pay")));
  }

  @Test
  void withAPubkeyOnlyWhatThatKeySignedForThisScopeAndNumberIsTaken() throws Exception {
    SigningKey key = SigningKey.generate();
    String config =
        "labels: {service: shop}\npolicy: {source: store, pubkey: " + pubkey(key) + "}\n";
    PolicyVersion old = publish(ALL, denying("old"), key);
    PolicyVersion shadow = publish(ALL.shadow(), denying("tried"), key);
    PolicyVersion others = publish(new PolicyVersion.Scope("bank", false), denying("banks"), key);
    publish(ALL, denying("good"), key);
    assertThat(stoppedBy(once(config), "pay")).isEqualTo("good");

    publish(ALL, denying("unsigned"), null);
    publish(SHOP, denying("strangers"), SigningKey.generate());
    publish(ALL, "policy: {rules: [{pack: of-a-later-release}]}", key);
    PolicyVersion edited = publish(ALL, denying("signed"), key);
    overwrite(
        edited,
        new PolicyVersion(
            edited.number(),
            ALL,
            denying("edited"),
            edited.signature(),
            edited.previous(),
            edited.note()));
    PolicyVersion renumbered = publish(ALL, old.text(), null);
    overwrite(
        renumbered,
        new PolicyVersion(
            renumbered.number(),
            ALL,
            old.text(),
            old.signature(),
            renumbered.previous(),
            old.note()));
    assertThat(stoppedBy(once(config), "pay")).isEqualTo("good");
    assertThat(said())
        .contains(
            "5 is not taken: it has no signature",
            "6 is not taken: its signature",
            "7 is not taken: policy version 7:1:");

    for (PolicyVersion moved : List.of(shadow, others)) {
      assertThat(
              new PolicyVersion(
                      moved.number(), ALL, moved.text(), moved.signature(), 0, moved.note())
                  .isSignedBy(key.publicKey()))
          .isFalse();
    }
    pointAt(old);
    assertThat(stoppedBy(once(config), "pay")).isEqualTo("good");
    assertThat(said()).contains("gone back to before policy version 4");
  }

  @Test
  void aNewReplicaPassesOverABadVersionAsTheRunningOnesDo() throws Exception {
    SigningKey key = SigningKey.generate();
    publish(ALL, denying("good"), key);
    publish(ALL, denying("unsigned"), null);
    assertThat(stoppedBy(once("policy: {source: store, pubkey: " + pubkey(key) + "}\n"), "pay"))
        .isEqualTo("good");
  }

  @Test
  void aShadowEnforcesNothingAndItsDifferencesAreRecordedAndSummedOverReplicas() throws Exception {
    publish(ALL, denying("real"), null);
    long shadow =
        publish(
                ALL.shadow(),
                """
                policy:
                  rules:
                    - {id: cap, tool: send, limit: {max: 1, per: 1h}}
                    - {id: after, tool: wipe, when: "history.exists(c, c.tool == 'send')", effect: require_approval}
                """,
                null)
            .number();
    TestFleet.Replica one = fleet.start(FOLLOWS);
    TestFleet.Replica other = fleet.start(FOLLOWS);
    assertThat(Stream.of("wipe", "send", "pay").map(tool -> stoppedBy(one, tool)))
        .containsExactly(null, null, "real");
    assertThat(Stream.of("send", "send", "wipe").map(tool -> stoppedBy(other, tool)))
        .containsOnlyNulls();

    ShadowCounts counts = one.engine.store().shadowCounts();
    await(() -> counts.of(shadow).calls() == 6);
    assertThat(counts.of(shadow).differences())
        .isEqualTo(
            Map.of(
                new ShadowCounts.Difference("deny", "real", "allow", null), 1L,
                new ShadowCounts.Difference("allow", null, "deny", "cap"), 2L,
                new ShadowCounts.Difference("allow", null, "require_approval", "after"), 1L));
    assertThat(fleet.lines("observed").stream().map(line -> Json.at(line, "shadow", "effect")))
        .containsExactlyInAnyOrder(null, null, "allow", "deny", "deny", "require_approval");
    assertThat(fleet.lines("approval_pending")).isEmpty();

    publish(ALL, versions.get(shadow).text(), null);
    await(() -> one.engine.policy().get().shadow() == null);
    assertThat(stoppedBy(one, "send")).as("the shadow spent none of the real total").isNull();
    assertThat(stoppedBy(one, "send")).isEqualTo("cap");
  }

  @Test
  void aShadowThatLowersALimitStartsFromTheRealTotal() throws Exception {
    String cap = "policy: {rules: [{id: cap, limit: {max: %d, per: 1h}}]}";
    publish(ALL, cap.formatted(9), null);
    assertThat(stoppedBy(once(FOLLOWS), "send")).isNull();
    publish(ALL.shadow(), cap.formatted(1), null);
    assertThat(stoppedBy(once(FOLLOWS), "send")).isNull();
    assertThat(fleet.lines("observed").stream().map(line -> Json.at(line, "shadow", "rule")))
        .containsExactlyInAnyOrder(null, "cap");
  }

  @Test
  void aProcessThatWatchesAnySeriesOfVersionsEndsWhereANewOneStarts() throws Exception {
    SigningKey key = SigningKey.generate();
    String config =
        "labels: {service: shop}\npolicy: {source: store, pubkey: " + pubkey(key) + "}\n";
    TestFleet.Replica watching = fleet.open(ConfigLoader.parse(fleet.config(config), dir));
    VersionFollower follower = watching.engine.takePublishedPolicy();
    List<PolicyVersion.Scope> scopes = List.of(ALL, ALL.shadow(), SHOP, SHOP.shadow());
    Random random = new Random(1);
    for (int i = 0; i < 40; i++) {
      PolicyVersion.Scope scope = scopes.get(random.nextInt(4));
      String text = !scope.equals(ALL) && random.nextInt(4) == 0 ? "" : denying("v" + i);
      publish(scope, text, random.nextInt(4) == 0 ? null : key);
      if (random.nextBoolean()) {
        follower.check();
        List<Object> watched = state(watching.engine.policy());
        // A new process has nothing on its disk.
        var fresh =
            new ActivePolicy(watching.engine.config(), new PolicyTexts("key", versions.store()));
        var quiet =
            new RedactedWarnings(
                new Notices(line -> {}), new Redactor(watching.engine.config().redact()));
        try (Store disk = new FileStore(dir.resolve("disk-" + i), false)) {
          new VersionFollower(versions, disk, new PolicyChanges(fresh, versions.recorder(), quiet))
              .check();
        }
        assertThat(state(fresh)).isEqualTo(watched);
      }
    }
    assertThat(stoppedBy(watching, "pay")).startsWith("v");
  }

  private static List<Object> state(ActivePolicy policy) {
    ShadowPolicy shadow = policy.get().shadow();
    return List.of(policy.get().rules().ruleIds(), shadow == null ? 0L : shadow.version());
  }

  @Test
  void publishersThatRaceGetANumberEach() {
    var racers =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> publish(ALL, denying("a"), null), work -> new Thread(work).start()))
            .limit(6)
            .toList();
    assertThat(racers.stream().map(CompletableFuture::join).map(PolicyVersion::number))
        .containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L);
    assertThat(versions.all()).allMatch(version -> version.previous() == version.number() - 1);
  }

  /** A process as it is right after its start. */
  private TestFleet.Replica once(String yaml) {
    TestFleet.Replica replica = fleet.open(ConfigLoader.parse(fleet.config(yaml), dir));
    replica.engine.takePublishedPolicy();
    return replica;
  }

  private boolean isStoreBack() {
    try {
      return !versions.newest().isEmpty();
    } catch (StoreException e) {
      return false;
    }
  }

  private void overwrite(PolicyVersion version, PolicyVersion forged) {
    versions
        .store()
        .update(change -> change.put("policy-versions/" + version.number(), forged.toJson(), null));
  }

  private void pointAt(PolicyVersion version) {
    String json =
        StoredFields.document(
            "scopes", List.of(Json.object("shadow", false, "number", version.number())));
    versions.store().update(change -> change.put("policy/newest", json, null));
  }

  private String pubkey(SigningKey key) throws IOException {
    return Files.writeString(dir.resolve("team.pub"), key.publicKey().pem())
        .getFileName()
        .toString();
  }

  private PolicyVersion publish(PolicyVersion.Scope scope, String text, SigningKey key) {
    return versions.publish(
        scope, text, new PolicyVersion.Note("ops", Instant.now(), null, null, 0), key);
  }

  private static String denying(String id) {
    return "policy: {rules: [{id: " + id + ", tool: pay, effect: deny}]}";
  }

  private static String stoppedBy(TestFleet.Replica app, String tool) {
    Refusal refusal = app.call(tool, "{}", "ann", "chat-1");
    return refusal == null ? null : refusal.rule();
  }

  private String said() {
    return String.join("\n", fleet.warnings);
  }
}
