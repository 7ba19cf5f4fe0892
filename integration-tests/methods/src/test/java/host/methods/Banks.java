package host.methods;

import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** Methods of every shape that can be guarded. */
public final class Banks {
  private Banks() {}

  static String ran(String effect) {
    System.out.println("RAN " + effect);
    return effect;
  }

  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.METHOD, ElementType.TYPE})
  @interface Risky {}

  interface Bank {
    String transfer(String account, long amount);

    default String sweep(long amount) {
      return transfer("sweep", amount);
    }
  }

  static class Local implements Bank {
    @Override
    public String transfer(String account, long amount) {
      return ran("local " + amount);
    }

    public String transfer(BigDecimal amount) {
      return ran("overload " + amount);
    }
  }

  static class Audited extends Local {
    @Override
    public String transfer(String account, long amount) {
      return "audited " + super.transfer(account, amount);
    }
  }

  /** Knows nothing of the interface that its subclass implements with this method. */
  static class Legacy {
    public String transfer(String account, long amount) {
      return ran("legacy " + amount);
    }
  }

  static class Adapted extends Legacy implements Bank {}

  record Twice(Bank bank) implements Bank {
    @Override
    public String transfer(String account, long amount) {
      return bank.transfer(account, amount) + bank.transfer(account, amount);
    }
  }

  static class Account {
    String close(int amount) {
      return ran("closed " + amount);
    }
  }

  static class Savings extends Account {}

  record Line(String sku, int amount) {}

  interface Shipper<T> {
    @Risky
    String ship(T order);
  }

  static class Courier implements Shipper<List<Line>> {
    @Override
    public String ship(List<Line> order) {
      return ran("shipped " + order.size());
    }
  }

  /** Its input is in a field, where no rule can see it. */
  record Wipe(String path) implements Supplier<String> {
    @Override
    public String get() {
      return ran("wiped " + path);
    }
  }

  /** Its parameter has the name that a class compiled without names would give it. */
  interface Job extends Runnable {}

  interface Marker {}

  interface Pager {
    String page(String arg0);
  }

  static String pump(InputStream from) {
    return ran("pumped " + from.markSupported());
  }

  static final class Vault {
    private Vault() {}

    static double open(double amount, long shelf, boolean loudly) {
      int turns = 0;
      do {
        try {
          turns += Integer.parseInt(turns == 0 ? "x" : "1");
        } catch (NumberFormatException ownHandler) {
          turns++;
        }
      } while (turns < 3);
      ran("opened " + shelf + " " + loudly);
      return amount * turns;
    }

    @SuppressWarnings("DoNotCallSuggester") // throwing is its job
    static void jam(IOException fault) throws IOException {
      throw fault;
    }

    static CompletableFuture<String> later(CompletableFuture<String> result) {
      return result;
    }

    static Future<String> polled(Future<String> result) {
      return result;
    }

    static String login(String user, String password) {
      return "welcome " + user + ", your password is " + password;
    }
  }
}
