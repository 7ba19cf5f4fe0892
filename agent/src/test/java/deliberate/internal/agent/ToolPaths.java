package deliberate.internal.agent;

import deliberate.internal.agent.weave.HookPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Finds the public methods of a framework from which a tool can run without passing a guard. A
 * lambda or an anonymous class counts as called where it is made.
 */
final class ToolPaths {
  private record Method(String owner, String name, String descriptor) {
    @Override
    public String toString() {
      return owner + "#" + name;
    }
  }

  private record Call(Method caller, Method callee) {}

  private final List<HookPoint> guards;
  private final Map<Method, Set<Method>> callers = new HashMap<>();
  private final Map<String, Set<Method>> makers = new HashMap<>();
  private final Map<String, List<String>> supertypes = new HashMap<>();
  private final Set<String> anonymous = new HashSet<>();
  private final Set<Method> finals = new HashSet<>();
  private final Set<Method> entries = new HashSet<>();

  ToolPaths(List<HookPoint> points) {
    guards = points.stream().filter(point -> !point.equals(asObserver(point))).toList();
  }

  private static HookPoint asObserver(HookPoint point) {
    return HookPoint.observer(point.className(), point.method(), point.parameters(), point.hook());
  }

  void read(byte[] classFile) {
    new ClassReader(classFile).accept(new Reader(), ClassReader.SKIP_DEBUG);
  }

  boolean hasClassIn(String packagePrefix) {
    return supertypes.keySet().stream().anyMatch(type -> type.startsWith(packagePrefix));
  }

  /**
   * Each unguarded path, from a public method to the tool.
   *
   * @param toolCall finds, in {@code Caller#method > Callee#method}, the calls that run a tool.
   *     After {@code " & "} may come another call that the same caller must make.
   */
  Set<String> unguarded(String toolCall) {
    String[] parts = toolCall.split(" & ", -1);
    Set<Method> alsoCall = new HashSet<>();
    calls(parts[parts.length - 1]).forEach(call -> alsoCall.add(call.caller()));
    List<Call> calls = calls(parts[0]);
    calls.removeIf(call -> !alsoCall.contains(call.caller()));
    if (calls.isEmpty()) {
      return Set.of("No call matches " + toolCall + ", so tools run in a new way");
    }
    Set<String> paths = new TreeSet<>();
    for (Call call : calls) {
      // What a final or private method calls is judged by itself.
      boolean isFinal =
          finals.stream()
              .anyMatch(
                  one -> mayRun(call.callee(), one) && isA(call.callee().owner(), one.owner()));
      if (!isGuarded(call.callee()) && !isFinal) {
        climb(call.caller(), call.callee().toString(), new HashSet<>(), paths);
      }
    }
    return paths;
  }

  private List<Call> calls(String regex) {
    Pattern pattern = Pattern.compile(regex);
    List<Call> found = new ArrayList<>();
    callers.forEach(
        (callee, all) ->
            all.stream()
                .filter(caller -> pattern.matcher(caller + " > " + callee).find())
                .forEach(caller -> found.add(new Call(caller, callee))));
    return found;
  }

  private void climb(Method method, String below, Set<Method> seen, Set<String> paths) {
    if (isGuarded(method) || !seen.add(method)) {
      return;
    }
    String path = method + " > " + below;
    List<Method> above = new ArrayList<>();
    callers.forEach(
        (callee, all) -> {
          if (mayRun(callee, method)) {
            above.addAll(all);
          }
        });
    if (anonymous.contains(method.owner())) {
      above.addAll(makers.getOrDefault(method.owner(), Set.of()));
    } else if (entries.contains(method)) {
      paths.add(path);
      return;
    }
    above.forEach(caller -> climb(caller, path, seen, paths));
  }

  /**
   * Whether a call that names {@code callee} may run this method, which overrides or is inherited.
   */
  private boolean mayRun(Method callee, Method method) {
    return callee.name().equals(method.name())
        && callee.descriptor().equals(method.descriptor())
        && (callee.owner().equals(method.owner())
            || (!anonymous.contains(method.owner())
                && (isA(method.owner(), callee.owner()) || isA(callee.owner(), method.owner()))));
  }

  private boolean isGuarded(Method method) {
    for (HookPoint guard : guards) {
      if (guard.method().equals(method.name())
          && method.descriptor().startsWith(guard.parameters())
          && (guard.className().equals(method.owner())
              || (isBackstop(guard) && isA(method.owner(), guard.className())))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBackstop(HookPoint point) {
    return point.equals(
        HookPoint.backstop(point.className(), point.method(), point.parameters(), point.hook()));
  }

  private boolean isA(String type, String wanted) {
    return type.equals(wanted)
        || supertypes.getOrDefault(type, List.of()).stream().anyMatch(up -> isA(up, wanted));
  }

  private static String dotted(String internalName) {
    return internalName.replace('/', '.');
  }

  private final class Reader extends ClassVisitor {
    private String type = "";

    Reader() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visit(
        int version, int access, String name, String signature, String parent, String[] others) {
      type = dotted(name);
      List<String> above = new ArrayList<>(List.of(others));
      if (parent != null) {
        above.add(parent);
      }
      supertypes.put(type, above.stream().map(ToolPaths::dotted).toList());
    }

    @Override
    public void visitOuterClass(String owner, String name, String descriptor) {
      anonymous.add(type);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] thrown) {
      Method caller = new Method(type, name, descriptor);
      if ((access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC)) == Opcodes.ACC_PUBLIC) {
        entries.add(caller);
      }
      if ((access & (Opcodes.ACC_FINAL | Opcodes.ACC_PRIVATE)) != 0) {
        finals.add(caller);
      }
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String callee, String signature, boolean isInterface) {
          called(owner, callee, signature);
        }

        @Override
        public void visitInvokeDynamicInsn(
            String callee, String signature, Handle bootstrap, Object... arguments) {
          for (Object argument : arguments) {
            if (argument instanceof Handle body) {
              called(body.getOwner(), body.getName(), body.getDesc());
            }
          }
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String field, String signature) {
          // Kotlin keeps a lambda that captures nothing in a static field.
          if (opcode == Opcodes.GETSTATIC) {
            makers.computeIfAbsent(dotted(owner), key -> new HashSet<>()).add(caller);
          }
        }

        private void called(String owner, String callee, String signature) {
          Method method = new Method(dotted(owner), callee, signature);
          callers.computeIfAbsent(method, key -> new HashSet<>()).add(caller);
          if (callee.equals("<init>")) {
            makers.computeIfAbsent(method.owner(), key -> new HashSet<>()).add(caller);
          }
        }
      };
    }
  }
}
