export default function PlayScreen() {
  return <div class="screen" />;
}
