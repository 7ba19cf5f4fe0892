package deliberate.internal.console;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.approval.OpenApproval;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InboxWindowTest {
  @Test
  void whateverIsHeldOrAnsweredNoCardLeavesItsPlaceAndEveryWaitingCallIsCounted() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      List<OpenApproval> pending = calls(random.nextInt(90));
      InboxWindow window = open(pending, "/approvals?page=" + (1 + random.nextInt(5)));
      for (int step = 100; step < 200; step++) {
        if (pending.isEmpty() || random.nextInt(3) == 0) {
          // Another replica's clock may be behind.
          pending.add(call(step, step - random.nextInt(30)));
        } else {
          pending.remove(random.nextInt(pending.size()));
        }
        InboxWindow next = open(pending, window.source());
        assertThat(next.ids().subList(0, window.ids().size())).isEqualTo(window.ids());
        assertThat(next.source()).hasSizeLessThan(1_900);
        long shown = pending.stream().filter(call -> next.ids().contains(call.id())).count();
        assertThat(count(next.older()) + shown + count(next.newer())).isEqualTo(pending.size());
        window = next;
      }
    }
  }

  @Test
  void theNextPageSkipsNoCallHoweverManyWereAnsweredMeanwhile() {
    List<OpenApproval> pending = calls(60);
    String next = open(pending, "/approvals").newer().path();
    String twentySixth = pending.get(25).id();
    pending.subList(0, 10).clear();

    InboxWindow second = open(pending, next);

    assertThat(second.ids()).hasSize(25).startsWith(twentySixth);
    assertThat(second.older()).isEqualTo(new InboxWindow.Others(15, "/approvals"));
  }

  @Test
  void aPagePastTheEndShowsTheLastCalls() {
    String gone = open(calls(30), "/approvals").newer().path();
    for (String address : List.of(gone, "/approvals?page=2", "/approvals?from=x&shown=y")) {
      assertThat(open(calls(21), address).ids()).as(address).hasSize(21);
    }
  }

  private static int count(InboxWindow.Others others) {
    return others == null ? 0 : others.count();
  }

  private static InboxWindow open(List<OpenApproval> pending, String address) {
    return InboxWindow.of(
        pending,
        name ->
            Stream.of(address.split("[?&]", -1))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> pair.substring(name.length() + 1))
                .findFirst()
                .orElse(""));
  }

  private static List<OpenApproval> calls(int count) {
    return new ArrayList<>(IntStream.range(0, count).mapToObj(n -> call(n, n / 2)).toList());
  }

  private static OpenApproval call(int number, int second) {
    Instant created = Instant.ofEpochSecond(second);
    return new OpenApproval("apr_%020x".formatted(number), "refund", created, Instant.MAX, 10);
  }
}
