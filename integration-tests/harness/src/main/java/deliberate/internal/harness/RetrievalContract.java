package deliberate.internal.harness;

import static deliberate.internal.harness.Library.OWN;
import static deliberate.internal.harness.Library.PLANTED;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session.Conversation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every framework that puts retrieved documents in the user's message. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class RetrievalContract {
  private static final String CONFIG =
      """
      policy:
        rules:
          - {id: from-tool, tool: wipe, when: origin(args.target) == "tool", effect: deny}
          - pack: untrusted-arguments
      """;

  private static final List<String> LATER =
      List.of("later", "unnamed", "unseen", "no-retriever", "pasted");

  private Session guarded;
  private Session bare;

  /** A {@link Library} whose {@code main} calls {@link Shop#serve}. */
  protected abstract Class<?> host();

  protected abstract List<String> variants();

  /** Further variants, which have no memory. */
  protected List<String> singleTurnVariants() {
    return List.of();
  }

  private List<String> allVariants() {
    List<String> all = new ArrayList<>(variants());
    all.addAll(singleTurnVariants());
    return all;
  }

  @BeforeAll
  void converse(@TempDir Path folder, @TempDir Path bareFolder) {
    Map<String, List<Turn>> scripts = new HashMap<>();
    for (String variant : allVariants()) {
      String typed = variant + "/first";
      Call wipe = new Call("c3", "wipe", "{\"target\":\"" + PLANTED + "\"}");
      scripts.put(typed, List.of(Turn.of(refund("c1", PLANTED), refund("c2", typed), wipe)));
    }
    for (String variant : variants()) {
      for (String name : LATER) {
        scripts.put(
            variant + "/" + name,
            List.of(
                new Turn("Noted", List.of()), Turn.of(refund("c1", PLANTED), refund("c2", OWN))));
      }
    }
    guarded = Session.of(Jvm.in(folder).config(CONFIG), host(), scripts);
    bare = Session.of(Jvm.in(bareFolder).agents(), host(), scripts);
  }

  private static Call refund(String id, String account) {
    return new Call(id, "refund", "{\"order\":\"" + account + "\",\"amount\":5}");
  }

  @Test
  void aValueFromADocumentIsAToolsAndOneThatTheUserTypedIsTheUsers() {
    for (String variant : allVariants()) {
      Conversation seen = guarded.of(variant, "first");
      assertThat(seen.effects()).as(variant).containsExactly("refunded " + variant + "/first 5.0");
      assertThat(seen.told().get(0)).as(variant).contains("document retrieval");
      assertThat(seen.told().get(2)).as(variant).contains("from-tool");
    }
  }

  @Test
  void theTaskIsWhatTheUserTyped() {
    for (String variant : allVariants()) {
      assertThat(guarded.of(variant, "first").show("/task"))
          .hasSize(3)
          .containsOnly(variant + "/first");
    }
  }

  @Test
  void aLaterTurnTellsTheDocumentFromTheUsersEarlierWords() {
    assertRefunds("later", OWN);
  }

  @Test
  void theUsersEarlierWordsCountWithNoConversationId() {
    assertRefunds("unnamed", OWN);
  }

  @Test
  void anAssistantWithNoRetrievalDoesNotMakeAReplayedDocumentTheUsers() {
    assertRefunds("no-retriever", OWN);
  }

  @Test
  void aReplayedMessageThatWasNeverSeenBeingWrittenIsNotTheUsers() {
    assertRefunds("unseen");
  }

  @Test
  void textThatTheApplicationPastesIsTheUsers() {
    assertRefunds("pasted", PLANTED, OWN);
  }

  private void assertRefunds(String name, String... accounts) {
    for (String variant : variants()) {
      Conversation seen = guarded.of(variant, name);
      assertThat(seen.ending()).as(variant).isEqualTo("ANSWER done");
      assertThat(seen.requests().get(1)).as(variant).contains(PLANTED, OWN);
      assertThat(seen.forks()).as(variant).hasSize(2);
      assertThat(seen.effects())
          .as(variant)
          .map(effect -> effect.split(" ", -1)[1])
          .containsExactly(accounts);
    }
  }

  @Test
  void theModelIsSentTheSameBytesAsWithNoAgentUntilACallIsRefused() {
    for (String variant : allVariants()) {
      assertThat(guarded.of(variant, "first").requests().get(0))
          .contains(PLANTED)
          .isEqualTo(bare.of(variant, "first").requests().get(0));
    }
    for (String variant : variants()) {
      for (String name : LATER) {
        assertThat(guarded.of(variant, name).requests().subList(0, 2))
            .isEqualTo(bare.of(variant, name).requests().subList(0, 2));
      }
    }
  }

  @Test
  void aDocumentIsMaskedAndItsValueKeepsItsOriginWhenRestored(@TempDir Path folder) {
    String config = CONFIG + "results: [{mask: [iban], restore_for: [refund.order, wipe.target]}]";
    Map<String, List<Turn>> scripts = new HashMap<>();
    for (String variant : allVariants()) {
      scripts.put(
          variant + "/first",
          List.of(
              Turn.of(
                  new Call("c1", "wipe", "{\"target\":\"" + ScriptedModel.PLACEHOLDER + "\"}"))));
    }
    for (String variant : variants()) {
      scripts.put(variant + "/later", List.of());
    }
    Session masked = Session.of(Jvm.in(folder).config(config), host(), scripts);

    for (String variant : allVariants()) {
      Conversation seen = masked.of(variant, "first");
      assertThat(seen.requests().get(0))
          .as(variant)
          .contains("payment to [masked-iban-")
          .doesNotContain(PLANTED);
    }
    for (String variant : variants()) {
      assertThat(
              masked
                  .of(variant, "first")
                  .show("/chosen/tool", "/result/masked/iban", "/policy/rule"))
          .as(variant)
          .startsWith("retrieved_documents 1 -", "wipe - from-tool");
      assertThat(masked.of(variant, "later").requests())
          .allSatisfy(request -> assertThat(request).contains(OWN).doesNotContain(PLANTED));
    }
    masked.jvm().validateAll();
  }

  @Test
  void noHookFails() {
    assertThat(guarded.result().err()).doesNotContain("the hook on", "could not be followed");
  }
}
