export const atLeast = (name, value, target) => ({ name, value, target, met: value >= target });
export const under = (name, value, target) => ({ name, value, target, met: value < target });
export const reported = (name, value) => ({ name, value, target: null, met: true });
