package deliberate.internal.agent.weave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** A class file's supertypes, annotations and methods, read without loading it. */
public record ClassOutline(
    String name,
    int access,
    List<String> supertypes,
    List<String> annotations,
    List<Member> methods) {

  /** A method. {@code annotations} are descriptors. */
  public record Member(int access, String name, String descriptor, List<String> annotations) {
    public boolean is(int flags) {
      return (access & flags) != 0;
    }

    /** Whether it has code that the compiler did not merely generate to forward a call. */
    public boolean hasOwnCode() {
      return !is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE)
          && name.charAt(0) != '<';
    }

    public int parameterCount() {
      return Type.getArgumentCount(descriptor);
    }
  }

  public static ClassOutline read(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    List<String> supertypes = new ArrayList<>(Arrays.asList(reader.getInterfaces()));
    if (reader.getSuperName() != null) {
      supertypes.add(0, reader.getSuperName());
    }
    List<String> annotations = new ArrayList<>(0);
    List<Member> methods = new ArrayList<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            annotations.add(descriptor);
            return null;
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            Member method = new Member(access, name, descriptor, new ArrayList<>(0));
            methods.add(method);
            return new MethodVisitor(Opcodes.ASM9) {
              @Override
              public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
                method.annotations().add(type);
                return null;
              }
            };
          }
        },
        ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return new ClassOutline(
        reader.getClassName(), reader.getAccess(), supertypes, annotations, methods);
  }

  /** A method's compiled parameter names, from {@code -parameters} or {@code -g}; else null. */
  public static @Nullable List<String> parameterNames(byte[] bytes, Member method) {
    Type[] types = Type.getArgumentTypes(method.descriptor());
    String[] names = new String[types.length];
    MethodVisitor collector =
        new MethodVisitor(Opcodes.ASM9) {
          private int declared;

          @Override
          public void visitParameter(String name, int access) {
            if (declared < names.length) {
              names[declared++] = name;
            }
          }

          @Override
          public void visitLocalVariable(
              String name, String type, String signature, Label start, Label end, int slot) {
            int at = method.is(Opcodes.ACC_STATIC) ? 0 : 1;
            for (int i = 0; i < types.length; at += types[i++].getSize()) {
              if (at == slot && names[i] == null) {
                names[i] = name;
              }
            }
          }
        };
    new ClassReader(bytes)
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public @Nullable MethodVisitor visitMethod(
                  int access, String name, String descriptor, String signature, String[] thrown) {
                return name.equals(method.name()) && descriptor.equals(method.descriptor())
                    ? collector
                    : null;
              }
            },
            ClassReader.SKIP_FRAMES);
    return Arrays.asList(names).contains(null) ? null : List.of(names);
  }
}
