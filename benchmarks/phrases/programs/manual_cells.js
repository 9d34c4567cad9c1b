const table = () => {
  const cell = () => {
    return 0;
  };
  return cell();
};
