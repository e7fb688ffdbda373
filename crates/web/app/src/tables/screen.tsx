export default function TablesScreen() {
  return <div class="screen" />;
}
