package host.methods;

import deliberate.api.ApprovalRequiredException;
import deliberate.api.Deliberate;
import deliberate.api.Outcome;
import deliberate.api.PolicyDeniedException;
import deliberate.api.Run;
import host.methods.Banks.Bank;
import host.methods.Banks.Vault;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.slf4j.MDC;

/** Calls each guarded method in a run of its own, named for the case. */
public final class MethodsHost {
  private MethodsHost() {}

  public static void main(String[] args) {
    Bank lambda = (account, amount) -> Banks.ran("lambda " + amount);
    Bank proxy =
        (Bank)
            Proxy.newProxyInstance(
                Bank.class.getClassLoader(),
                new Class<?>[] {Bank.class},
                (self, method, given) ->
                    new Banks.Local().transfer((String) given[0], (Long) given[1]));
    for (long amount : new long[] {1, 9000}) {
      attempt("interface " + amount, () -> new Banks.Local().transfer("A", amount));
      attempt("overload " + amount, () -> new Banks.Local().transfer(BigDecimal.valueOf(amount)));
      attempt("super " + amount, () -> new Banks.Audited().transfer("A", amount));
      attempt("adapted " + amount, () -> new Banks.Adapted().transfer("A", amount));
      attempt("proxy " + amount, () -> proxy.transfer("A", amount));
      attempt("lambda " + amount, () -> lambda.sweep(amount));
      attempt("inherited " + amount, () -> new Banks.Savings().close((int) amount));
      attempt("static " + amount, () -> Vault.open((double) amount, 7, true));
      attempt(
          "annotation " + amount,
          () -> new Banks.Courier().ship(List.of(new Banks.Line("k", (int) amount))));
    }
    attempt(
        "unrelated",
        () -> new Banks.Legacy().transfer("A", 9000) + new Banks.Account().close(9000));
    attempt("twice", () -> new Banks.Twice(new Banks.Local()).transfer("A", 1));
    attempt("held", () -> new Banks.Local().transfer("offshore", 1));
    attempt("throws", MethodsHost::jam);
    attempt("futures", MethodsHost::futures);
    Banks.Pager pager = who -> Banks.ran("paged " + who);
    for (int i = 0; i < 2; i++) {
      attempt(
          "unreadable",
          () -> new Banks.Wipe("/data").get() + pager.page("sam") + Banks.pump(System.in));
    }
    MDC.put("userId", "user-7");
    attempt("secret", () -> Vault.login("sam", "hunter2!").length());
  }

  private static Object jam() {
    IOException jammed = new IOException("jammed");
    try {
      Vault.jam(jammed);
      return "no exception";
    } catch (IOException e) {
      return "same exception: " + e.equals(jammed);
    }
  }

  private static Object futures() {
    CompletableFuture<String> late = new CompletableFuture<>();
    CompletableFuture<String> failing = new CompletableFuture<>();
    FutureTask<String> plain = new FutureTask<>(() -> "polled");
    boolean same =
        Vault.later(late) == late
            && Vault.later(failing) == failing
            && Vault.polled(plain) == plain;
    Deliberate.currentRun().orElseThrow().end(Outcome.success("asked"));
    late.complete("arrived");
    failing.completeExceptionally(new IllegalStateException("lost"));
    plain.run();
    return "same futures: " + same;
  }

  private static void attempt(String name, Callable<Object> body) {
    System.out.println("BEGIN " + name);
    try (Run unused = Deliberate.startRun(name)) {
      System.out.println("GOT " + body.call());
    } catch (PolicyDeniedException e) {
      System.out.println("DENIED " + e.refusal().rule());
    } catch (ApprovalRequiredException e) {
      System.out.println("HELD " + e.refusal().approvalId());
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
