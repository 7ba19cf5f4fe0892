package deliberate.internal.approval;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.CallRefusedException;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.Racer;
import deliberate.internal.contract.Soak;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.journal.recovery.Recovery;
import deliberate.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real processes, racing and being killed. */
@Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RaceContractTest extends FleetContract {
  private static final int LIMIT = Soak.times(200, 1_000);
  private static final String CONFIG =
      TestFleet.BIG_REFUNDS
          + "    - {id: cap, tool: send, effect: deny, limit: {max: %d, per: 1h}}\n"
              .formatted(LIMIT)
          + "    - {id: count, tool: refund, effect: deny, limit: {max: 1000000, per: 1h}}\n";

  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void endRacers() throws InterruptedException {
    for (Process racer : started) {
      racer.destroyForcibly().waitFor();
    }
  }

  @Test
  void fourProcessesOfEightThreadsRunAnApprovedCallOnceAndSpendALimitExactly() throws Exception {
    List<Process> racers = List.of(launch(), launch(), launch(), launch());
    Replica desk = fleet.start(CONFIG);
    awaitAll(racers);
    List<String> approved = new ArrayList<>();
    for (int round = 0; round < Soak.times(5, 100); round++) {
      String arguments = "{\"n\":" + round + "}";
      Verdict.Hold why = new Verdict.Hold("big", null, null);
      String id = desk.approvals.hold(ToolCall.of("refund", arguments), why, List.of()).id();
      desk.approvals.answer(id, Answer.approve("bob"));
      approved.add(id);
      orderAll(racers, "race " + id + " " + arguments);
    }
    assertThat(effects()).isEqualTo(approved);

    orderAll(racers, "spend");

    assertThat(effects()).filteredOn("sent"::equals).hasSize(LIMIT);
  }

  @Test
  void aKillAtAnyStepNeverRunsACallTwiceNorLosesItsFork() throws Exception {
    Replica survivor = fleet.start(CONFIG);
    int kills = 0;
    for (int step = Soak.times(9, 0); ; step += Soak.times(6, 1)) {
      Process racer = launch();
      awaitAll(List.of(racer));
      String reply = order(racer, "freeze " + step).inputReader(UTF_8).readLine();
      racer.destroyForcibly().waitFor();
      if (!"frozen".equals(reply)) {
        assertThat(reply).isEqualTo("done");
        break;
      }
      kills++;
    }
    assertThat(kills).isPositive();
    Random random = new Random(5);
    for (int i = 0; i < Soak.times(1, 10); i++) {
      Process racer = launch();
      awaitAll(List.of(racer));
      assertThat(order(racer, "churn").inputReader(UTF_8).readLine()).isEqualTo("churning");
      Thread.sleep(random.nextInt(200));
      racer.destroyForcibly().waitFor();
    }
    System.out.printf("killed at %d steps, and %d times at random%n", kills, Soak.times(1, 10));

    Recovery.run(survivor.engine.journal());
    List<Object> forks = new ArrayList<>();
    fleet
        .lines("observed")
        .forEach(line -> forks.add(Json.asObject(line.get("human_approval")).get("id")));
    List<String> ran = new ArrayList<>(effects());
    assertThat(forks).containsAll(ran).doesNotHaveDuplicates();
    List<String> known = new ArrayList<>(ran);
    for (Approval pending : survivor.approvals.pending()) {
      survivor.approvals.answer(pending.id(), Answer.approve("bob"));
    }
    survivor.engine.store().inbox().resumable().forEach(approval -> known.add(approval.id()));
    for (String id : known) {
      try {
        survivor.approvals.resume(id, (approval, args) -> ran.add(id));
      } catch (CallRefusedException used) {
        assertThat(used).hasMessageContaining("already been started");
      }
    }
    assertThat(ran).doesNotHaveDuplicates().containsAll(known);
  }

  private Process launch() throws IOException {
    Path config = dir.resolve("deliberate.yaml");
    if (!Files.exists(config)) {
      Files.writeString(config, fleet.config(CONFIG));
    }
    Process racer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Racer.class.getName(),
                config.toString())
            .redirectError(ProcessBuilder.Redirect.appendTo(dir.resolve("stderr").toFile()))
            .start();
    started.add(racer);
    return racer;
  }

  private static Process order(Process racer, String order) throws IOException {
    racer.getOutputStream().write((order + "\n").getBytes(UTF_8));
    racer.getOutputStream().flush();
    return racer;
  }

  private void orderAll(List<Process> racers, String order) throws IOException {
    for (Process racer : racers) {
      order(racer, order);
    }
    awaitAll(racers);
  }

  private void awaitAll(List<Process> racers) throws IOException {
    for (Process racer : racers) {
      String reply = racer.inputReader(UTF_8).readLine();
      assertThat(reply).as("%s", Files.readString(dir.resolve("stderr"))).isEqualTo("done");
    }
  }

  private List<String> effects() throws IOException {
    return Files.readAllLines(dir.resolve("effects"));
  }
}
