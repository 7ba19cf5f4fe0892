package host.life;

import java.util.concurrent.CountDownLatch;

/** Starts, calls a tool, and ends in the way that its argument names. */
public final class LifeHost {
  private LifeHost() {}

  public static void main(String[] args) throws InterruptedException {
    System.out.println("main");
    pay("first");
    switch (args.length == 0 ? "" : args[0]) {
      case "hang" -> pay("hang");
      case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(LifeHost::payLate));
      case "look" ->
          System.out.println(
              LifeHost.class.getResource("/org/yaml/snakeyaml/Yaml.class")
                  + " "
                  + LifeHost.class.getResource("/picocli/CommandLine.class"));
      default -> {}
    }
  }

  static void pay(String what) throws InterruptedException {
    System.out.println("paying " + what);
    if (what.equals("hang")) {
      new CountDownLatch(1).await();
    }
  }

  private static void payLate() {
    try {
      pay("late");
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
